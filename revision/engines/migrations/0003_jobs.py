from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def move_trials(apps: Any, schema_editor: Any) -> None:
    for engine_id, trial in apps.get_model("engines", "ConfiguredEngine").objects.values_list("pk", "trial"):
        if trial:
            apps.get_model("engines", "EngineTrial").objects.create(
                engine_id=engine_id,
                state="queued" if "pending" in trial else "failed" if "fault" in trial else "done",
                fault=trial.get("fault", ""),
                fault_detail=trial.get("detail", ""),
                texts=trial.get("texts", []),
            )
    schema_editor.connection.check_constraints()  # or PostgreSQL would refuse to alter these tables afterwards


class Migration(migrations.Migration):
    dependencies = [
        ("engines", "0002_worker_installation"),
    ]

    operations = [
        migrations.CreateModel(
            name="EngineTrial",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "state",
                    models.CharField(
                        choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                        db_index=True,
                        default="done",
                        max_length=10,
                    ),
                ),
                ("fault", models.CharField(blank=True, max_length=20)),
                ("fault_detail", models.TextField(blank=True)),
                ("advanced_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("texts", models.JSONField(default=list)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.DeleteModel(
            name="Worker",
        ),
        migrations.AddField(
            model_name="enginetrial",
            name="engine",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="last_trial", to="engines.configuredengine"
            ),
        ),
        migrations.RunPython(move_trials),
        migrations.RemoveField(
            model_name="configuredengine",
            name="trial",
        ),
    ]
