from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models
from django.db.models.functions import TruncDate


def upgrade(apps: Any, schema_editor: Any) -> None:
    """Until now, an original's verdict was kept only if it came from the row's own method."""

    def if_judged(field: str) -> models.Case:
        has_original = models.Q(revision=0) | ~models.Q(verdict_before="")
        return models.Case(models.When(has_original, then=models.F(field)), default=models.Value(""))

    revisions = apps.get_model("projects", "Revision").objects
    latest = revisions.filter(sentence=models.OuterRef("sentence"), number=models.OuterRef("revision"))
    apps.get_model("reports", "Outcome").objects.update(
        method_before=if_judged("method"),
        engine_before=if_judged("engine"),
        day=models.Subquery(latest.values_list(TruncDate("created_at"))),
    )


class Migration(migrations.Migration):
    dependencies = [
        ("projects", "0011_shares_phrases"),
        ("reports", "0002_three_verdicts"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="flag",
            name="document",
        ),
        migrations.RemoveField(
            model_name="outcome",
            name="document",
        ),
        migrations.RemoveField(
            model_name="outcome",
            name="month",
        ),
        migrations.AddField(
            model_name="outcome",
            name="day",
            field=models.DateField(help_text="When that revision was made, or the original was imported.", null=True),
        ),
        migrations.AddField(
            model_name="outcome",
            name="engine_before",
            field=models.CharField(default="", max_length=40),
        ),
        migrations.AddField(
            model_name="outcome",
            name="method_before",
            field=models.CharField(default="", help_text="Empty if the original was never judged.", max_length=16),
        ),
        migrations.AlterField(
            model_name="outcome",
            name="score_before",
            field=models.FloatField(null=True),
        ),
        migrations.CreateModel(
            name="Baseline",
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
                (
                    "project",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="projects.project"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RunPython(upgrade),
    ]
