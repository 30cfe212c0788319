import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import IO, Any

from tqdm import tqdm

from revision.memories.command_options import MemoryCommand
from revision.memories.imports import import_tmx
from translation.errors import UserError
from translation.memory.languages import listed

REASONS = {"edited": "unit {} was edited", "deleted": "it was deleted", "newer": "unit {} is newer"}


class Command(MemoryCommand):
    help = "Import a TMX file into a memory, which is made if need be. A file with a fault changes nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", metavar="FILE", help="TMX 1.1 to 1.4b; - for standard input")
        parser.add_argument(
            "--require", nargs=2, metavar="LANGUAGE", help="refuse a file that has no unit in both languages"
        )
        parser.add_argument(
            "--any-languages", action="store_true", help="take a file that has none of the memory's languages"
        )
        parser.add_argument("--overwrite", action="store_true", help="let the file win over newer edits and deletions")

    def handle(self, *, file: str, require: list[str] | None, overwrite: bool, **options: Any) -> None:
        name, languages = "The input" if file == "-" else file, (require[0], require[1]) if require else None
        owner = self.owner_to_write_for(options)
        with _open(file) as stream, tqdm(unit=" units", delay=2, disable=None, leave=False) as progress:
            report = import_tmx(
                stream,
                name,
                options["memory"],
                owner=owner,
                languages=languages,
                overwrite=overwrite,
                any_languages=options["any_languages"],
                progress=progress.update,
            )
        self.stdout.write(
            f"Read {report.read} unit{'s' * (report.read != 1)} into {report.memory.name}: {report.added} added, "
            f"{report.replaced} replaced, {report.unchanged} unchanged"
            + (f", {report.skipped} skipped." if report.skipped else ".")
            + (f" Languages: {listed(report.languages)}." if report.languages else "")
        )
        for conflict in report.conflicts:
            reason = REASONS[conflict["reason"]].format(conflict["unit"])
            self.notify(f"Skipped, because {reason}: {' → '.join(conflict['texts'])}")
        if report.skipped:
            self.notify("To take the file's versions instead, import it again with --overwrite.")
        if report.mismatch and not (languages or options["any_languages"]):
            self.notify(f"{report.mismatch} If it was the wrong file, tm_undo takes it out again.")


def _open(file: str) -> IO[bytes]:
    try:
        return sys.stdin.buffer if file == "-" else Path(file).open("rb")
    except OSError as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from error
