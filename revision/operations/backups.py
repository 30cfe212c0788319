"""A backup is a zip file: the database as an SQLite file, whatever the site runs on, the secret key and the models."""

import os
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Permission
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations.loader import MigrationLoader

from revision import schema
from revision.accounts.models import Invitation
from revision.engines.sealed_fields import SealedField, sealing_with
from revision.jobs import lifecycle
from revision.jobs.models import Turn, Worker
from revision.operations import databases
from translation import downloads
from translation.errors import UserError

DATABASE, SECRET_KEY = "orikaeshi.sqlite3", "secret-key"
MODEL_FOLDERS = ("engine", "encoder", "lexicon")
MADE_BY_AN_EMPTY_SITE = (ContentType, Invitation, Permission, Worker)


def back_up(path: Path, *, with_models: bool = True) -> None:
    """Write a backup. An earlier file of that name stays until this one is whole."""
    with TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
        database, draft = Path(scratch, DATABASE), Path(scratch, "draft.zip")
        _save_database(database)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_STORED, strict_timestamps=False) as archive:
                archive.write(database, DATABASE, ZIP_DEFLATED, compresslevel=1)
                archive.writestr(SECRET_KEY, settings.SECRET_KEY)
                for model_file in _model_files() if with_models else ():
                    archive.write(model_file, model_file.relative_to(settings.ORIKAESHI_HOME))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def restore(path: Path) -> bool:
    """Replace the site with a backup, and say whether it had the secret key that is in use.

    The whole file is checked before anything is replaced.
    """
    if not is_backup(path):
        raise UserError(f"{path} is not a backup of Orikaeshi, or has been cut short.")
    with TemporaryDirectory(dir=settings.ORIKAESHI_HOME, prefix=".restore-") as scratch:
        try:
            with ZipFile(path) as archive:
                archive.extractall(scratch)
        except (BadZipFile, EOFError, zlib.error) as error:
            raise UserError(f"{path} is damaged: {error}") from error
        key = Path(scratch, SECRET_KEY).read_text()
        with databases.sqlite_file(Path(scratch, DATABASE)) as saved, sealing_with(key):
            _upgrade(saved, path)
            _end_sessions(saved)  # those in a backup of 0.1.0
            lifecycle.release(Turn.objects.using(saved))  # the workers that held them have moved on
            databases.copy(saved, DEFAULT_DB_ALIAS)
        Path(scratch, SECRET_KEY).chmod(0o600)
        Path(scratch, SECRET_KEY).replace(settings.ORIKAESHI_HOME / SECRET_KEY)
        for name in MODEL_FOLDERS:
            if Path(scratch, name).is_dir():
                downloads.publish(Path(scratch, name), settings.ORIKAESHI_HOME / name)
    # They would hold the text of memories that the backup lacks. Those it has are indexed again when they are searched.
    shutil.rmtree(settings.ORIKAESHI_HOME / "memories", ignore_errors=True)
    return key == settings.SECRET_KEY


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return {DATABASE, SECRET_KEY} <= set(archive.namelist())
    except BadZipFile:
        return False


def site_has_data() -> bool:
    return any(model._base_manager.exists() for model in apps.get_models() if model not in MADE_BY_AN_EMPTY_SITE)


def _save_database(path: Path) -> None:
    if connection.vendor == "sqlite":
        databases.snapshot(DEFAULT_DB_ALIAS, path)
        with databases.sqlite_file(path) as saved:
            _seal_again(saved)
            _end_sessions(saved)
    else:
        with databases.sqlite_file(path) as saved:
            schema.create_if_empty(connections[saved])
            databases.copy(DEFAULT_DB_ALIAS, saved)
            _end_sessions(saved)


def _seal_again(saved: str) -> None:
    """Seal every secret under the key that this backup will hold. After a restore, it may be under another."""
    for model in apps.get_models():
        if names := [field.name for field in model._meta.fields if isinstance(field, SealedField)]:
            for row in model._base_manager.using(saved):
                row.save(update_fields=names)


def _end_sessions(saved: str) -> None:
    """Remove the sign-ins from a copy of the database, since whoever can read one can act as that person."""
    Session.objects.using(saved).delete()


def _model_files() -> Iterator[Path]:
    for name in MODEL_FOLDERS:
        yield from (file for file in sorted((settings.ORIKAESHI_HOME / name).rglob("*")) if file.is_file())


def _upgrade(saved: str, path: Path) -> None:
    try:
        migrations = MigrationLoader(connections[saved])
    except DatabaseError as error:
        raise UserError(f"The database in {path} is damaged: {error}") from error
    if not migrations.applied_migrations:
        raise UserError(f"{path} is not a backup of Orikaeshi.")
    if migrations.applied_migrations.keys() - migrations.disk_migrations.keys():
        raise UserError(f"{path} was made by a later version of Orikaeshi. Upgrade this one first.")
    databases.migrate(saved)
