"""Stretches of text, counted in Unicode code points."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Edit(NamedTuple):
    """A stretch of a text, and what is to stand in its place."""

    span: Span
    new: str


def edited(text: str, edits: Sequence[Edit]) -> str:
    """Return the text with these edits made. They are in order, and do not overlap."""
    parts, position = [], 0
    for (start, end), new in edits:
        parts += [text[position:start], new]
        position = end
    return "".join(parts) + text[position:]


def blanked(text: str, spans: Iterable[Span]) -> str:
    """Return the text with a null for each character of the spans, so that no pattern matches there."""
    return edited(text, [Edit(span, "\0" * (span.end - span.start)) for span in spans])


def apart(edits: Iterable[Edit]) -> list[Edit]:
    """Return the edits in order. Where two overlap, the one that was given first stays."""
    kept: list[Edit] = []
    for edit in edits:
        if all(edit.span.end <= other.start or other.end <= edit.span.start for other, _ in kept):
            kept.append(edit)
    return sorted(kept)


def trimmed(text: str, span: Span) -> Span:
    """Return the span without the white space at its ends."""
    inner = span.of(text)
    start = span.start + len(inner) - len(inner.lstrip())
    return Span(start, start + len(inner.strip()))


def merged(spans: Iterable[Span]) -> list[Span]:
    """Sort spans, and join those that touch or overlap."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.start <= result[-1].end:
            result[-1] = Span(result[-1].start, max(span.end, result[-1].end))
        else:
            result.append(span)
    return result


def without(span: Span, holes: Iterable[Span]) -> list[Span]:
    """Return what is left of the span outside the holes, which are in order."""
    pieces = []
    position = span.start
    for hole in holes:
        pieces.append(Span(position, min(hole.start, span.end)))
        position = max(position, hole.end)
    pieces.append(Span(position, span.end))
    return [piece for piece in pieces if piece.start < piece.end]


def runs(text: str, marked: Iterable[Span]) -> list[tuple[str, bool]]:
    """Cut the whole text into pieces, each saying whether it is marked."""
    marked = list(marked)
    pieces = [(span, True) for span in marked] + [(span, False) for span in without(Span(0, len(text)), marked)]
    return [(span.of(text), is_marked) for span, is_marked in sorted(pieces)]
