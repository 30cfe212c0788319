import json
import re
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from revision import commands
from revision.permissions import users_permissions
from translation.errors import UserError
from translation.metrics.material import LANGUAGE_TAG, read_material
from translation.metrics.printout import printout
from translation.metrics.sheets import workbook


@contextmanager
def _without(package: str) -> Iterator[None]:
    """Make a package that has not been imported yet seem to be missing."""
    sys.modules.setdefault(package, None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if sys.modules[package] is None:
            del sys.modules[package]


class Command(commands.Command):
    help = "Score translations against references, with and without markup. The first system is the baseline."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a table with `source` and `reference` columns")
        parser.add_argument("outputs", metavar="OUTPUT", nargs="*", help="a system's translations, a line for each row")
        parser.add_argument("--to", dest="target", metavar="LANGUAGE", required=True, help="the references' language")
        parser.add_argument(
            "--column",
            dest="columns",
            metavar="NAME",
            action="append",
            default=[],
            help="a column that holds a system's translations; by default `translation`, or else every system's",
        )
        parser.add_argument("--cased-ter", action="store_true", help="count case in TER, as Du et al. did")
        parser.add_argument("--json", action="store_true", help="print one object, with each error's segments")
        parser.add_argument(
            "--xlsx", type=Path, metavar="FILE", help="also write a workbook, with those segments' text"
        )

    def handle(self, *, file: str, outputs: list[str], columns: list[str], target: str, **options: Any) -> None:
        if not re.fullmatch(LANGUAGE_TAG, target):
            raise UserError(f"{target!r} is not a language tag such as ja, en or zh-Hant.")
        material = read_material(commands.read_input(file), target, columns, map(commands.read_input, outputs))
        if not material.systems:
            self.notify("No system is named, so only the corpus is described. Add files of translations, or --column.")
        with _without("scipy"):  # NLTK spends a second on importing it if it can, and no metric uses it
            from translation.metrics.evaluation import evaluate  # late, so that a mistake is answered sooner

        evaluation = evaluate(*material, target, options["cased_ter"])
        self.stdout.write(json.dumps(evaluation, ensure_ascii=False) if options["json"] else printout(evaluation))
        if options["xlsx"]:
            with users_permissions():
                options["xlsx"].write_bytes(b"".join(workbook(evaluation, material)))
