"""The four ways to carry tags through an engine, behind one interface."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from translation.encoder import Encoder
from translation.engines.translator import Translator
from translation.markup.codes import is_line_break, is_placeholder
from translation.markup.fragments import parse
from translation.markup.projection.projector import Projector
from translation.markup.segment import Segment, Tag
from translation.markup.tokenisation import TOKENISATIONS, Tokenisation
from translation.markup.zones import restored, zones
from translation.text.protected import Protector
from translation.text.scripts import is_japanese, is_spaced
from translation.text.spans import Edit, Span, edited, merged

METHODS = ("project", "transform", *TOKENISATIONS)  # the default first
_READING = re.compile(r"<r[tp][\s>]")


@dataclass(frozen=True)
class MarkupTranslator:
    translator: Translator
    source: str
    target: str
    encoder: Encoder | None = None

    def translate(self, segments: Sequence[Segment], method: str = METHODS[0]) -> list[Segment]:
        """Translate segments with their tags.

        `project` and `transform` keep every tag. The other two keep those that the engine keeps.
        """
        if method in TOKENISATIONS:
            return self._tokenised(segments, TOKENISATIONS[method])
        segments = [_without_readings(segment) for segment in segments]
        return {"project": self._projected, "transform": self._transformed}[method](segments)

    def _projected(self, segments: Sequence[Segment]) -> list[Segment]:
        segments = [_lines_apart(segment) for segment in segments]
        translations = self._plain([segment.text for segment in segments])
        placed = Projector(self.encoder, self.translator.protector).project(segments, translations, self._plain)
        return list(map(_placeholders_apart, segments, placed)) if is_spaced(self.target) else placed

    def _transformed(self, segments: Sequence[Segment]) -> list[Segment]:
        blocks = [zone.strip() for segment in segments for zone in zones(segment)]
        translations = dict(zip(blocks, self._plain(blocks), strict=True))
        needs_spaces = is_spaced(self.target) and not is_spaced(self.source)
        return [restored(segment, translations, needs_spaces) for segment in segments]

    def _tokenised(self, segments: Sequence[Segment], tokenisation: Tokenisation) -> list[Segment]:
        unmasked = copy(self.translator)
        unmasked.protector = NoProtection()  # the engine is meant to see the tags
        lines = unmasked.translate([tokenisation.encode(each.xml) for each in segments], self.source, self.target)
        return [parse(tokenisation.decode(line.text)) for line in lines]

    def _plain(self, texts: list[str]) -> list[str]:
        return [each.text for each in self.translator.translate(texts, self.source, self.target)]


def training_text(segment: Segment, method: str) -> str:
    """Return what an engine must learn from, on either side, to be used with this method."""
    return TOKENISATIONS[method].encode(segment.xml) if method in TOKENISATIONS else _lines_apart(segment).text


class NoProtection(Protector):
    is_verbatim = True

    def find(self, text: str) -> list[Span]:
        return []


def _without_readings(segment: Segment) -> Segment:
    """Empty each `rt` and `rp` of a ruby, since a reading is no word to translate. The tags stay."""
    readings = merged(each.span for each in segment.elements if _READING.match(each.opening.markup))
    if not readings:
        return segment
    tags = (
        tag._replace(offset=tag.offset - sum(max(min(end, tag.offset) - start, 0) for start, end in readings))
        for tag in segment.tags
    )
    return Segment(edited(segment.text, [Edit(span, "") for span in readings]), tuple(tags))


def _lines_apart(segment: Segment) -> Segment:
    """Put a space at each line break, since `one<br/>two` is two words."""
    for place, tag in enumerate(segment.tags):
        sides = _sides(segment, segment.tags[place])
        if is_line_break(tag.markup) and all(side.isascii() and side.strip() for side in sides):
            segment = _with_space(segment, place)
    return segment


def _placeholders_apart(source: Segment, placed: Segment) -> Segment:
    """Part a placeholder from the words beside it, since the engine never saw it and left it no room."""
    wordlike = {tag.markup for tag in source.tags if tag.role == "alone" and _is_wordlike(source, tag)}
    for place, tag in enumerate(placed.tags):
        before, after = _sides(placed, placed.tags[place])
        if tag.markup in wordlike and after.isalnum():
            placed = _with_space(placed, place)
        if tag.markup in wordlike and before.isalnum():
            placed = _with_space(placed, place, is_before=True)
    return placed


def _is_wordlike(source: Segment, tag: Tag) -> bool:
    """Tell whether a lone tag has a space on each side, or is a placeholder that stands as a word does in its text."""
    before, after = _sides(source, tag)
    is_apart = after == " " or (after.isalpha() and is_japanese(after))
    return (before, after) == (" ", " ") or (is_apart and is_placeholder(tag.markup))


def _sides(segment: Segment, tag: Tag) -> tuple[str, str]:
    return segment.text[tag.offset - 1 : tag.offset], segment.text[tag.offset : tag.offset + 1]


def _with_space(segment: Segment, place: int, *, is_before: bool = False) -> Segment:
    """Add a space after the tag at this place, or before it."""
    offset, first_moved = segment.tags[place].offset, place if is_before else place + 1
    moved = (tag._replace(offset=tag.offset + 1) for tag in segment.tags[first_moved:])
    return Segment(f"{segment.text[:offset]} {segment.text[offset:]}", (*segment.tags[:first_moved], *moved))
