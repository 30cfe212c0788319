"""Copying a whole site's rows between databases, of the same kind or not."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, connections, router, transaction
from django.db.models import Model

from revision.projects.sentences.batches import batched
from translation.errors import UserError

ROWS_AT_ONCE = 200  # a row may hold half a megabyte of an uploaded file


@contextmanager
def sqlite_file(path: Path) -> Iterator[str]:
    """Connect to a database in that file, and yield its alias."""
    alias = "backup"
    described = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF; PRAGMA secure_delete=ON"},
    }
    connections.settings[alias] = connections.configure_settings({"default": described})["default"]
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def migrate(alias: str) -> None:
    """Migrate another database as if it were the default.

    A migration that names no database would otherwise change the rows of the live one.
    """
    only = SimpleNamespace(db_for_read=lambda model, **hints: alias, db_for_write=lambda model, **hints: alias)
    router.routers.insert(0, only)
    try:
        call_command("migrate", database=alias, verbosity=0, skip_checks=True)
    finally:
        router.routers.remove(only)


def snapshot(source: str, path: Path) -> None:
    """Copy an SQLite database in one read that holds up no writer. Nothing that was deleted lingers in the copy."""
    with connections[source].cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(path)])


def copy(source: str, target: str) -> None:
    """The target gets the source's rows as they were at one moment, in place of its own, or is left as it was."""
    if connections[source].vendor == connections[target].vendor == "sqlite":
        for alias in (source, target):
            connections[alias].ensure_connection()
        connections[source].connection.backup(connections[target].connection)
        return
    models, into = apps.get_models(include_auto_created=True), connections[target]
    with transaction.atomic(source), transaction.atomic(target), into.cursor() as cursor:
        if connections[source].vendor == "postgresql":
            connections[source].cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        for statement in into.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            _copy_table(model, source, target)
        for statement in into.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: str, target: str) -> None:
    # Not `bulk_create`, which would give every row today's date.
    into, fields, table = connections[target], model._meta.local_concrete_fields, model._meta.db_table
    columns = ", ".join(into.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {into.ops.quote_name(table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    stored = model._base_manager.using(source).order_by().values_list(*(field.attname for field in fields))
    with into.cursor() as cursor:
        for batch in batched(stored.iterator(ROWS_AT_ONCE), ROWS_AT_ONCE):
            values = [
                [field.get_db_prep_save(value, into) for field, value in zip(fields, row, strict=True)] for row in batch
            ]
            try:
                cursor.executemany(insert, values)
            except DataError as error:
                raise UserError(f"The database refused a row of {table}, so nothing was changed: {error}") from error
