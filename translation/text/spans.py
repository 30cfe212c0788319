"""Stretches of text, counted in Unicode code points."""

from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


def trimmed(text: str, span: Span) -> Span:
    """The span without the white space at its ends."""
    inner = span.of(text)
    start = span.start + len(inner) - len(inner.lstrip())
    return Span(start, start + len(inner.strip()))


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with spans that touch or overlap joined."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start <= result[-1].end:
            result[-1] = Span(result[-1].start, max(span.end, result[-1].end))
        else:
            result.append(span)
    return result


def without(span: Span, holes: Iterable[Span]) -> list[Span]:
    """What is left of the span outside the holes, which are in order."""
    pieces = []
    position = span.start
    for hole in holes:
        pieces.append(Span(position, min(hole.start, span.end)))
        position = max(position, hole.end)
    pieces.append(Span(position, span.end))
    return [piece for piece in pieces if piece.start < piece.end]


def runs(text: str, marked: Iterable[Span]) -> list[tuple[str, bool]]:
    """The whole text in pieces, each saying whether it is marked."""
    marked = list(marked)
    pieces = [(span, True) for span in marked] + [(span, False) for span in without(Span(0, len(text)), marked)]
    return [(span.of(text), is_marked) for span, is_marked in sorted(pieces)]
