"""What every kind of document offers, and the splicing that they share."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import IO, NamedTuple, Protocol

from translation.text.message import surroundings
from translation.text.spans import Span


class Passage(NamedTuple):
    """A stretch of prose, to be split into sentences."""

    place: int  # which cell; always 0 in a text
    offset: int  # where it starts in the cell or the text
    text: str
    label: str  # where a person would look for it


class Replacement(NamedTuple):
    place: int
    span: Span
    texts: Sequence[str | None]  # one for each language that is written; None leaves the text as it is


Replacements = Callable[[], Iterator[Replacement]]
"""In the order of the file, from the start on each call."""


class Document(Protocol):
    is_table: bool

    def passages(self) -> Iterator[Passage]: ...

    def write(self, out: IO[bytes], languages: Sequence[str], replacements: Replacements) -> None:
        """The first language takes the place of the text. A table gets a column for each of the others."""


def spliced(text: IO[str], replacements: Iterable[tuple[Span, str | None]], language: str) -> Iterator[str]:
    position, previous = 0, ""
    for span, new in replacements:
        gap, old = text.read(span.start - position), text.read(span.end - span.start)
        yield _spaced(previous, gap, language) if previous and new is not None else gap
        yield old if new is None else new
        position, previous = span.end, old
    yield from text


def write_text(out: IO[bytes], encoding: str, pieces: Callable[[], Iterable[str]]) -> None:
    """In the file's own encoding if that can hold the new text, and otherwise as UTF-8 that Excel recognises."""
    for attempt in (encoding, "utf_8_sig"):
        out.seek(0)
        out.truncate()
        text = io.TextIOWrapper(out, attempt, newline="")
        try:
            text.writelines(pieces())
        except UnicodeEncodeError:
            continue
        finally:
            text.detach()
        return


def _spaced(previous: str, gap: str, language: str) -> str:
    end = len(previous + gap)
    return surroundings(previous + gap, [Span(0, len(previous)), Span(end, end)], language)[1]
