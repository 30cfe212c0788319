from typing import Any

import django.utils.timezone
from django.db import migrations, models


def give_states(apps: Any, schema_editor: Any) -> None:
    follow_ups = apps.get_model("checks", "FollowUp").objects
    follow_ups.update(advanced_at=models.F("requested_at"))
    follow_ups.exclude(fault="").update(state="failed")
    follow_ups.filter(is_pending=True).update(state="queued")
    schema_editor.connection.check_constraints()  # or PostgreSQL would refuse to alter these tables afterwards


class Migration(migrations.Migration):
    dependencies = [
        ("checks", "0003_versioned_analyses"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="check",
            name="worker",
        ),
        migrations.AddField(
            model_name="followup",
            name="advanced_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="followup",
            name="state",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                db_index=True,
                default="done",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="check",
            name="state",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                db_index=True,
                default="done",
                max_length=10,
            ),
        ),
        migrations.RunPython(give_states),
        migrations.RemoveField(
            model_name="followup",
            name="is_pending",
        ),
        migrations.RemoveField(
            model_name="followup",
            name="requested_at",
        ),
    ]
