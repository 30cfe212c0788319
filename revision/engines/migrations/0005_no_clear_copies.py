from typing import Any

from django.db import migrations


def rewrite_files(apps: Any, schema_editor: Any) -> None:
    """A database keeps what was overwritten in the free space of its files, until they are written afresh."""
    connection, model = schema_editor.connection, apps.get_model("engines", "ConfiguredEngine")
    if not model.objects.using(connection.alias).exists():
        return
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        else:
            cursor.execute(f"VACUUM FULL {model._meta.db_table}")


class Migration(migrations.Migration):
    atomic = False  # VACUUM cannot run in a transaction

    dependencies = [("engines", "0004_sealed_secrets")]

    operations = [migrations.RunPython(rewrite_files, migrations.RunPython.noop)]
