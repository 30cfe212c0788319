from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def upgrade(apps: Any, schema_editor: Any) -> None:
    """The raters of a launched study go on seeing the text that it was launched with."""
    launched = apps.get_model("studies", "Study").objects.filter(kind="revision").exclude(stage="draft")
    launched.update(rater_consent=models.F("consent"))


class Migration(migrations.Migration):
    dependencies = [
        ("studies", "0006_draft_tabs"),
    ]

    operations = [
        migrations.AddField(
            model_name="participant",
            name="is_cut_short",
            field=models.BooleanField(default=False, help_text="They were still working when the grading began."),
        ),
        migrations.AddField(
            model_name="rater",
            name="excluded_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="rater",
            name="exclusion_reason",
            field=models.TextField(blank=True, help_text="The experimenter's. Empty if the checks excluded them."),
        ),
        migrations.AddField(
            model_name="study",
            name="rater_consent",
            field=models.TextField(
                blank=True,
                help_text="Who runs the study, why, and whom to contact. What is recorded is added.",
                max_length=20000,
                verbose_name="Raters' consent text",
            ),
        ),
        migrations.AlterField(
            model_name="study",
            name="withdrawals",
            field=models.PositiveIntegerField(default=0, help_text="Participants and raters together."),
        ),
        migrations.CreateModel(
            name="Departure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role", models.CharField(max_length=12)),
                (
                    "sign",
                    models.CharField(
                        help_text="A keyed digest of their Prolific ID, or else of their browser.", max_length=64
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="departures", to="studies.study"
                    ),
                ),
            ],
        ),
        migrations.RunPython(upgrade, migrations.RunPython.noop),
    ]
