"""Making a new database, and telling whether an old one is up to date, without importing any migration."""

from pathlib import Path
from pkgutil import iter_modules

from django.apps import apps
from django.core.management.sql import emit_post_migrate_signal
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.recorder import MigrationRecorder


def migration_names() -> set[tuple[str, str]]:
    """Return each migration's app and name."""
    return {
        (app.label, module.name)
        for app in apps.get_app_configs()
        for module in iter_modules([str(Path(app.path, "migrations"))])
        if not module.name.startswith("_")
    }


def is_current(connection: BaseDatabaseWrapper) -> bool:
    return migration_names() <= set(MigrationRecorder(connection).applied_migrations())


def create_if_empty(connection: BaseDatabaseWrapper) -> None:
    """Make every table in a database that has none, and record the migrations as applied.

    This takes a tenth of their time. So a migration may change rows and tables, but must never be the only source of
    either.
    """
    if connection.introspection.table_names():
        return
    recorder, migrations = MigrationRecorder(connection), sorted(migration_names())
    with connection.schema_editor() as editor:  # one transaction, so a start that is cut short leaves no tables
        editor.create_model(recorder.Migration)
        for model in apps.get_models():
            editor.create_model(model)
        recorder.migration_qs.bulk_create(recorder.Migration(app=app, name=name) for app, name in migrations)
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
