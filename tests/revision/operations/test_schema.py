import pytest
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor

from revision import schema
from revision.operations import databases


def described(database):
    """Gives each table's columns and constraints, without the names and the order that depend on its history."""
    look, keys = database.introspection, ("columns", "primary_key", "unique", "foreign_key", "index")
    with database.cursor() as cursor:
        return {
            table: (
                sorted((each.name, each.type_code, each.null_ok) for each in look.get_table_description(cursor, table)),
                sorted(str([each[key] for key in keys]) for each in look.get_constraints(cursor, table).values()),
            )
            for table in look.table_names(cursor)
        }


def test_a_new_database_is_the_one_that_the_migrations_make(django_db_setup, django_db_blocker, tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("the migrated database that it is compared with is not SQLite")
    with django_db_blocker.unblock(), databases.sqlite_file(tmp_path / "new.sqlite3") as alias:
        new = connections[alias]
        schema.create_if_empty(new)
        executor = MigrationExecutor(new)
        assert executor.migration_plan(executor.loader.graph.leaf_nodes()) == []
        assert described(new) == described(connection)
