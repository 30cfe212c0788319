"""What every kind of document offers, and the splicing that they share."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import IO, Literal, NamedTuple, Protocol

from translation.errors import gettext
from translation.markup.chips import Code, plain
from translation.memory.languages import compatible
from translation.text.message import surroundings
from translation.text.protected import Protector
from translation.text.spans import Span

# Who stands behind a translation, which a bilingual file records. Nobody does once its source has been revised.
Standing = Literal["outdated", "machine", "memory", "corrected", "approved"]
# What someone should know about a file before it is imported.
Notice = Literal["tracked changes", "unclosed code", "too many tags"]


class Given(NamedTuple):
    """A translation that the file came with."""

    text: str  # with the chips of its source
    is_machine: bool  # the file says so


class TaggedSentence(NamedTuple):
    span: Span  # in its passage's text
    text: str  # with a chip for each of the codes
    codes: list[Code]

    @property
    def plain(self) -> str:
        return plain(self.text) if self.codes else self.text


class Passage(NamedTuple):
    """A stretch of prose, to be split into sentences, or a segment of a bilingual file."""

    place: int  # which cell, segment or paragraph; always 0 in a text
    offset: int  # where it starts in the cell or the text
    text: str
    label: str  # where a person would look for it
    codes: Sequence[Code] | None = None  # a segment's, whose text has their chips
    given: Mapping[str, Given] = {}  # by language, which is empty if the file names none
    split: Callable[[Protector], list[TaggedSentence]] | None = None  # a paragraph's, whose text has no chips
    is_formula: bool = False  # a workbook calculates it, so it cannot be reworded

    def given_in(self, language: str) -> Given | None:
        return next((each for own, each in self.given.items() if not own or compatible(own, language)), None)


class Replacement(NamedTuple):
    place: int
    span: Span
    texts: Sequence[str | None]  # one for each language that is written; None leaves the text as it is
    standings: Sequence[Standing | None] = ()  # of each text
    codes: Sequence[Code] = ()  # of the chips in the texts


Replacements = Callable[[], Iterator[Replacement]]
"""Each call yields them from the start, in the order of the file."""


class Document(Protocol):
    is_table: bool  # one file holds any number of languages

    def passages(self) -> Iterator[Passage]: ...

    def write(self, out: IO[bytes], languages: Sequence[str], replacements: Replacements) -> None:
        """The first language takes the place of the text. The others go beside it, in a table or a bilingual file."""


class Pending:
    """The replacements that are yet to be written, a cell or segment at a time."""

    def __init__(self, replacements: Iterator[Replacement]) -> None:
        self._cells = ((place, list(group)) for place, group in groupby(replacements, lambda each: each.place))
        self._next = next(self._cells, None)

    def take(self, place: int) -> list[Replacement]:
        if self._next is None or self._next[0] != place:
            return []
        (_, taken), self._next = self._next, next(self._cells, None)
        return taken


def line_labels(name: str) -> Callable[[int], str]:
    """Return a function that names a line of this file. Finding the wording takes longer than reading a line does."""
    wording = gettext("%(name)s, line %(line)s")
    return lambda line: wording % {"name": name, "line": line}


def spliced(text: IO[str], replacements: Iterable[tuple[Span, str | None]], language: str) -> Iterator[str]:
    position, previous = 0, ""
    for span, new in replacements:
        gap, old = text.read(span.start - position), text.read(span.end - span.start)
        yield _spaced(previous, gap, language) if previous and new is not None else gap
        yield old if new is None else new
        position, previous = span.end, old
    yield from text


def write_text(out: IO[bytes], encoding: str, pieces: Callable[[], Iterable[str]]) -> None:
    """Writes in the file's own encoding if that holds the new text, and otherwise as UTF-8 that Excel recognises."""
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
