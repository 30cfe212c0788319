"""The list of sentences that a repository's writers have called fine. It has one a line, in a text file."""

from collections.abc import Iterable
from pathlib import Path

from revision.clients.lint.findings import on_one_line
from translation.formats.plain import TextForm, read_text

USUAL_PATH = ".orikaeshi-fine"


def read(path: Path, language: str) -> set[str]:
    return set(map(on_one_line, _lines(path, language)))


def add(path: Path, sentences: Iterable[str], language: str) -> int:
    """Add sentences to the list, and return how many there were."""
    if new := list(dict.fromkeys(map(on_one_line, sentences))):
        path.write_text("".join(f"{line}\n" for line in [*_lines(path, language), *new]), "utf-8")
    return len(new)


def _lines(path: Path, language: str) -> list[str]:
    return read_text(path.read_bytes(), str(path), TextForm(language)).splitlines() if path.exists() else []
