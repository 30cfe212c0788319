"""A new database gets its tables straight from the models, which takes a tenth of the time of all the migrations."""

from django.apps import apps
from django.core.management.sql import emit_post_migrate_signal
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def create_if_empty(connection: BaseDatabaseWrapper) -> None:
    """Make every table in a database that has none, and record the migrations as applied.

    So a migration may change rows and tables, but must never be the only source of either.
    """
    if connection.introspection.table_names():
        return
    recorder, migrations = MigrationRecorder(connection), MigrationLoader(None).graph.nodes
    with connection.schema_editor() as editor:  # one transaction, so a start that is cut short leaves no tables
        editor.create_model(recorder.Migration)
        for model in apps.get_models():
            editor.create_model(model)
        recorder.migration_qs.bulk_create(recorder.Migration(app=app, name=name) for app, name in migrations)
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
