"""A proposed change to a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from detection.rewrites.suggestion import Origin
from translation.text.spans import Span


@dataclass(frozen=True)
class Edit:
    span: Span
    replacement: str
    origin: Origin
    confidence: float  # that it keeps the meaning, from 0 to 1
    glosses: tuple[str, ...] = ()  # the old words in English: a translation that holds one confirms the sense
    choice: int | None = None  # for the reading of a name, its place among the readings, likeliest first
    parts: tuple["Edit", ...] = ()  # the edits that it joins

    def applied_to(self, text: str) -> str:
        return text[: self.span.start] + self.replacement + text[self.span.end :]

    def collides_with(self, other: "Edit") -> bool:
        """Tell whether two edits cannot both be made.

        They may touch, unless one is an insertion, whose place could be the other's.
        """
        overlap = min(self.span.end, other.span.end) - max(self.span.start, other.span.start)
        return overlap > 0 or (overlap == 0 and any(span.start == span.end for span in (self.span, other.span)))


def joined(text: str, edits: Iterable[Edit]) -> Edit | None:
    """Join all the edits that collide with no earlier one into one edit, or return None if fewer than two are left."""
    kept: list[Edit] = []
    for edit in edits:
        if not any(map(edit.collides_with, kept)):
            kept.append(edit)
    if len(kept) < 2:
        return None
    span = Span(min(edit.span.start for edit in kept), max(edit.span.end for edit in kept))
    result = text
    for edit in sorted(kept, key=lambda edit: edit.span, reverse=True):
        result = edit.applied_to(result)
    replacement = result[span.start : len(result) - len(text) + span.end]
    named_after = min(kept, key=lambda edit: (edit.origin == "comma", -edit.confidence))  # the one to look at
    confidence = min(edit.confidence for edit in kept)
    return replace(named_after, span=span, replacement=replacement, confidence=confidence, parts=tuple(kept))


def each_and_all(text: str, edits: Iterable[Edit]) -> list[Edit]:
    edits = list(edits)
    together = joined(text, edits)
    return [together, *edits] if together else edits


def longest(edits: Iterable[Edit]) -> list[Edit]:
    """Leave out each edit whose words are only a part of another's."""
    edits = list(dict.fromkeys(edits))
    spans = {edit.span for edit in edits}
    return [
        edit
        for edit in edits
        if not any(span.start <= edit.span.start and edit.span.end <= span.end for span in spans - {edit.span})
    ]
