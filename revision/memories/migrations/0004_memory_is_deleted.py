from typing import Any

from django.db import migrations, models


def mark_deleted(apps: Any, schema_editor: Any) -> None:
    """A deleted memory used to be given a name that starts with a space."""
    apps.get_model("memories", "Memory").objects.filter(name__startswith=" ").update(is_deleted=True)
    schema_editor.connection.check_constraints()  # or PostgreSQL would refuse to alter the table afterwards


class Migration(migrations.Migration):
    dependencies = [("memories", "0003_jobs")]

    operations = [
        migrations.AddField("memory", "is_deleted", models.BooleanField(default=False)),
        migrations.RunPython(mark_deleted),
        migrations.RemoveConstraint("memory", "one_memory_a_name"),
        migrations.RemoveConstraint("memory", "one_server_memory_a_name"),
        migrations.AddConstraint(
            "memory",
            models.UniqueConstraint(
                fields=["owner", "name"], condition=models.Q(is_deleted=False), name="one_memory_a_name"
            ),
        ),
        migrations.AddConstraint(
            "memory",
            models.UniqueConstraint(
                fields=["name"], condition=models.Q(is_deleted=False, owner=None), name="one_server_memory_a_name"
            ),
        ),
    ]
