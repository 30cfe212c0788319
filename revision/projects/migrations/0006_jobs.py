import gzip
from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.db.models import Exists, OuterRef


def move_files(apps: Any, schema_editor: Any) -> None:
    """Parts that are compressed one by one still make one gzip stream."""
    owners, parts = apps.get_model("projects", "Document").objects, apps.get_model("projects", "FilePart").objects
    for owner in list(parts.order_by().values_list("document", flat=True).distinct()):
        stored = apps.get_model("jobs", "StoredFile").objects.create()
        for part_id in list(parts.filter(document=owner).order_by("pk").values_list("pk", flat=True)):
            stored.parts.create(data=gzip.compress(parts.get(pk=part_id).data, 1))
        owners.filter(pk=owner).update(file=stored)
    schema_editor.connection.check_constraints()  # or PostgreSQL would refuse to alter these tables afterwards


def recover_revisions(apps: Any, schema_editor: Any) -> None:
    """A revision whose task was lost left no trace but its missing translation."""
    own = apps.get_model("projects", "Translation").objects.filter(
        sentence=OuterRef("pk"), revision=OuterRef("revision")
    )
    revised = apps.get_model("projects", "Sentence").objects.filter(
        revision__gt=0, document__deleted_at=None, project__deleted_at=None
    )
    for sentence in list(revised.exclude(Exists(own)).values_list("pk", flat=True)):
        apps.get_model("projects", "Reanalysis").objects.create(sentence_id=sentence, state="queued")


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
        ("projects", "0005_versioned_analyses"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveField(
            model_name="portion",
            name="document",
        ),
        migrations.RemoveField(
            model_name="attachment",
            name="worker",
        ),
        migrations.RemoveField(
            model_name="document",
            name="worker",
        ),
        migrations.RemoveField(
            model_name="question",
            name="worker",
        ),
        migrations.AddField(
            model_name="document",
            name="file",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="jobs.storedfile"
            ),
        ),
        migrations.AlterField(
            model_name="attachment",
            name="state",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                db_index=True,
                default="done",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="document",
            name="state",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                db_index=True,
                default="done",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="question",
            name="state",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                db_index=True,
                default="done",
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Reanalysis",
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
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sentence",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reanalysis", to="projects.sentence"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.DeleteModel(
            name="Portion",
        ),
        migrations.RunPython(recover_revisions),
        migrations.RunPython(move_files),
        migrations.DeleteModel(
            name="FilePart",
        ),
    ]
