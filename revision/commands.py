"""What Orikaeshi's commands share: an empty data folder works, and a mistake is one line."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from filelock import FileLock

from revision import schema
from translation.errors import UserError

DJANGO_OPTIONS = {
    "--settings",
    "--pythonpath",
    "--no-color",
    "--force-color",
    "--skip-checks",
    "--verbosity",
    "--version",
}


class Command(BaseCommand):
    requires_system_checks = []  # they import every view
    suppressed_base_arguments = DJANGO_OPTIONS
    uses_database = False

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            if self.uses_database:
                migrate()
            return super().execute(*args, **options)
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python would complain again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)
        except (UserError, OSError, OperationalError) as error:
            raise CommandError(" ".join(str(error).split())) from error
        except KeyboardInterrupt:
            sys.exit(130)

    def notify(self, message: str) -> None:
        """Write progress or a notice to standard error, uncoloured."""
        self.stderr.write(message, style_func=str)
        self.stderr.flush()


def migrate() -> None:
    with _migration_lock():
        schema.create_if_empty(connection)
        if not schema.is_current(connection):
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.ORIKAESHI_HOME / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:  # machines that start together share nothing else
        cursor.execute("SELECT pg_advisory_lock(hashtext('migrate'))")
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(hashtext('migrate'))")


def site_address(port: int) -> str:
    return settings.ORIKAESHI_URL or f"http://127.0.0.1:{port}"


def read_input(name: str) -> tuple[bytes, str]:
    """Return a file's bytes, or standard input's for `-`, and what to call it in a message."""
    if name == "-":
        return sys.stdin.buffer.read(), "The input"
    try:
        return Path(name).read_bytes(), name
    except OSError as error:
        raise UserError(f"Cannot read {name}: {error.strerror}.") from error
