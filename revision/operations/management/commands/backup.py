from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from revision import commands
from revision.operations import backups
from translation.errors import UserError

EMPTY_SITE = "The site in {home} holds no data. For another, set ORIKAESHI_HOME and DATABASE_URL as for `serve`."


class Command(commands.Command):
    help = "Save the database and the installed models in one file. The site can go on running."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="the zip file to write")
        parser.add_argument("--no-models", action="store_true", help="leave out what `install` put in the data folder")

    def handle(self, *, file: Path, no_models: bool, **options: Any) -> None:
        if file.is_dir() or not file.parent.is_dir() or str(file) == "-":
            raise UserError(f"Cannot write {file}. Name a file in a folder that exists, such as backup.zip.")
        if file.exists() and file.stat().st_size and not backups.is_backup(file):
            raise UserError(f"{file} exists, and is not a backup. Choose another name.")
        # With the wrong settings, a command finds a new, empty site.
        empty = "" if backups.site_has_data() else EMPTY_SITE.format(home=settings.ORIKAESHI_HOME)
        if empty and file.exists() and backups.is_backup(file):
            raise UserError(f"The backup in {file} was not replaced. {empty}")
        backups.back_up(file, with_models=not no_models)
        contents = empty or "It holds everyone's text, and engines' keys."
        self.notify(f"Saved {file} ({file.stat().st_size / 1e6:,.1f} MB). {contents}")
