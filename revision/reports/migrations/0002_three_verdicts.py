from typing import Any

from django.db import migrations, models


def upgrade(apps: Any, schema_editor: Any) -> None:
    def verdict(passed: str) -> models.Case:
        return models.Case(
            models.When(**{passed: True}, then=models.Value("passed")),
            models.When(**{passed: False}, then=models.Value("failed")),
            default=models.Value(""),
        )

    outcomes = apps.get_model("reports", "Outcome").objects
    outcomes.update(verdict_before=verdict("passed_before"), verdict_after=verdict("passed_after"))


class Migration(migrations.Migration):
    dependencies = [
        ("reports", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="outcome",
            name="verdict_after",
            field=models.CharField(blank=True, default="", max_length=10),
        ),
        migrations.AddField(
            model_name="outcome",
            name="verdict_before",
            field=models.CharField(blank=True, default="", max_length=10),
        ),
        migrations.RunPython(upgrade),
        migrations.RemoveField(
            model_name="outcome",
            name="passed_after",
        ),
        migrations.RemoveField(
            model_name="outcome",
            name="passed_before",
        ),
    ]
