"""A paragraph is a row of pieces. Each piece knows the links and formatting that lie around it."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Any, Literal, NamedTuple

DEEPEST = 40  # pairs that nest deeper are left unpaired

Kind = Literal[
    "text",
    "literal",  # code or a formula: it stands in the sentence, and is written back as it was
    "ruby",  # a word with a reading, which is kept for as long as the word is
    "object",  # a picture, a footnote's number or the like, which has a place among the words
    "break",  # a line break, which may fall inside a sentence
    "wrap",  # a line break in the file that the reader does not see
    "end",  # a tab or anything else that no sentence runs across
    "anchor",  # something unseen, such as the start of a comment; it goes before a sentence that is rewritten
    "tail",  # the same, but it goes after
]
WORDS: tuple[Kind, ...] = ("text", "literal", "ruby")
_SHOWN: dict[Kind, str] = {"break": "\n", "wrap": "\n", "end": "\n\n"}  # no sentence runs across a blank line
_LETTER = re.compile(r"[^\W\d_ー①-⑳]")  # ー alone is a dash


@dataclass(eq=False)
class Wrapper:
    """A link, a field or some formatting that lies around a stretch of a paragraph."""

    labels: tuple[str, str]  # what its two chips say that they stand for
    opening: Any = None  # as the file has it
    closing: Any = None
    link: str = ""
    emphasis: frozenset[str] = frozenset()  # by HTML's names, such as `b` and `sup`
    is_style: bool = False  # the whole format of a run in Word or PowerPoint; a piece has only one


class Piece(NamedTuple):
    kind: Kind
    text: str = ""  # what sentences are found in
    native: Any = None  # as the file has it; new text has none
    label: str = ""  # what its chip says that it stands for
    wrappers: tuple[Wrapper, ...] = ()  # the outermost first
    style: Wrapper | None = None
    sentence: int | None = None  # where the sentence that it belongs to starts in the paragraph


class Edge(NamedTuple):
    """One end of a wrapper, before it is known whether the other end is in the same paragraph."""

    key: Hashable  # which both ends share
    alone: Piece  # what it is without its other end
    opens: Wrapper | None = None
    strength: int = 0  # of two pairs that overlap, the weaker is left unpaired


def wordless(kind: Kind, native: Any, label: str = "") -> Piece:
    return Piece(kind, _SHOWN.get(kind, ""), native, label)


def lines_of(text: str) -> list[Piece]:
    """Reads a text that has no formatting, such as a picture's description."""
    parts = re.split(r"([\t\r\n]+)", text)
    return [wordless("end", part) if at % 2 else Piece("text", part) for at, part in enumerate(parts) if part]


def nested(events: Sequence[Piece | Edge]) -> list[Piece]:
    """Pairs the edges that nest, and gives each piece the wrappers that lie around it."""
    ends = _pairs(events)
    closings, pieces = set(ends.values()), []
    around: tuple[Wrapper, ...] = ()
    for at, event in enumerate(events):
        if isinstance(event, Piece):
            pieces.append(event._replace(wrappers=around) if around else event)
        elif event.opens and at in ends:
            closing = events[ends[at]]
            assert isinstance(closing, Edge)
            event.opens.closing = closing.alone.native
            around = (*around, event.opens)
            if ends[at] == at + 1:  # an empty pair needs a piece to hang on
                pieces.append(Piece("object", wrappers=around))
        elif at in closings:
            around = around[:-1]
        else:
            pieces.append(event.alone._replace(wrappers=around))
    return pieces


def grouped(pieces: Iterable[Piece], depth: int) -> Iterator[tuple[Wrapper | None, list[Piece]]]:
    """Yields each run of pieces that has the same wrapper at this depth, or has none."""
    for wrapper, group in groupby(pieces, lambda piece: piece.wrappers[depth] if len(piece.wrappers) > depth else None):
        yield wrapper, list(group)


def shared_wrappers(pieces: Iterable[Piece]) -> tuple[Wrapper, ...]:
    levels = zip(*(piece.wrappers for piece in pieces), strict=False)
    return tuple(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))


def has_words(pieces: Iterable[Piece]) -> bool:
    return any(piece.kind in ("text", "ruby") and _LETTER.search(piece.text) for piece in pieces)


def _pairs(events: Sequence[Piece | Edge]) -> dict[int, int]:
    ends: dict[int, int] = {}
    waiting: list[tuple[int, Edge]] = []
    for at, event in enumerate(events):
        if isinstance(event, Piece):
            continue
        if event.opens:
            waiting += [(at, event)] if len(waiting) < DEEPEST else []
        elif depths := [depth for depth, (_, each) in enumerate(waiting) if each.key == event.key]:
            start, opening = waiting.pop(depths[-1])
            is_empty_mark = at == start + 1 and opening.alone.kind == "anchor"
            if not is_empty_mark and all(each.strength <= opening.strength for _, each in waiting[depths[-1] :]):
                del waiting[depths[-1] :]
                ends[start] = at
    return ends
