import re
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from filelock import FileLock

from revision import commands
from revision.operations import installation
from translation.errors import UserError


class Command(commands.Command):
    help = "Get models and dictionaries. With no name, gets what checking a message would use and is missing."
    uses_database = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "what", nargs="?", choices=["engine", "meaning", "wordnet", "english", "bunrui", "dictionary"]
        )
        parser.add_argument("--from", dest="source", metavar="PATH", type=Path, help="a copy of the same files")
        parser.add_argument(
            "--repository",
            dest="repositories",
            metavar="PAIR=OWNER/NAME",
            action="append",
            default=[],
            help="another engine on Hugging Face, given once for each direction, as in ja-en=quickmt/quickmt-ja-en",
        )

    def handle(self, *, what: str | None, source: Path | None, repositories: list[str], **options: Any) -> None:
        if (source or repositories) and not what:
            raise UserError("Say what to install from there: engine, meaning, wordnet, english, bunrui or dictionary.")
        if not all(re.fullmatch(r"\w+(-\w+)+=[\w.-]+/\S+", repository) for repository in repositories):
            raise UserError("A repository is given as in --repository ja-en=quickmt/quickmt-ja-en.")
        installers: dict[str, Callable[[Path | None], str]] = {
            "engine": partial(installation.install_engine, repositories=dict(r.split("=", 1) for r in repositories)),
            "meaning": installation.install_encoder,
            "wordnet": installation.install_wordnet,
            "english": installation.install_english,
            "bunrui": installation.install_bunrui,
            "dictionary": installation.install_dictionary,
        }
        wanted = [what] if what else installation.missing()
        if not wanted:
            self.notify("Nothing is missing.")
        failed = []
        for name in wanted:
            try:
                with FileLock(settings.ORIKAESHI_HOME / f"install-{name}.lock"):
                    self.notify(installers[name](source))
            except UserError as error:
                if what:
                    raise
                self.notify(str(error))
                failed.append(name)
        if failed:
            raise UserError(
                f"Not installed: {', '.join(failed)}. Checking works without; try `orikaeshi install` later."
            )
