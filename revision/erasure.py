"""Making deleted text leave the disk."""

from django.db import connection


def empty_database_log() -> None:
    """Empty SQLite's log, which keeps text that was deleted from its file.

    This waits for readers, and cannot be done inside a transaction.
    """
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
