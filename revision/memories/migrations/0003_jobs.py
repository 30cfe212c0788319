from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def move_files(apps: Any, schema_editor: Any) -> None:
    """An upload's parts are a gzip stream already."""
    owners, parts = apps.get_model("memories", "Upload").objects, apps.get_model("memories", "UploadPart").objects
    for owner in list(parts.order_by().values_list("upload", flat=True).distinct()):
        stored = apps.get_model("jobs", "StoredFile").objects.create()
        for part_id in list(parts.filter(upload=owner).order_by("pk").values_list("pk", flat=True)):
            stored.parts.create(data=parts.get(pk=part_id).data)
        owners.filter(pk=owner).update(file=stored)
    schema_editor.connection.check_constraints()  # or PostgreSQL would refuse to alter these tables afterwards


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
        ("memories", "0002_owners_and_uploads"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="upload",
            name="worker",
        ),
        migrations.AddField(
            model_name="upload",
            name="file",
            field=models.OneToOneField(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="jobs.storedfile"
            ),
        ),
        migrations.AlterField(
            model_name="upload",
            name="state",
            field=models.CharField(
                choices=[("queued", "Queued"), ("running", "Running"), ("done", "Done"), ("failed", "Failed")],
                db_index=True,
                default="done",
                max_length=10,
            ),
        ),
        migrations.RunPython(move_files),
        migrations.DeleteModel(
            name="UploadPart",
        ),
    ]
