"""What TMX and XLIFF documents share: segments with chips, which are written back where they stood."""

import io
from collections.abc import Iterable, Sequence
from itertools import starmap, zip_longest
from typing import NamedTuple

from translation.formats.documents.base import Passage, Pending, Standing, spliced
from translation.formats.documents.inline import Inline, InlineReader
from translation.formats.documents.xml_file import Node
from translation.markup import chips
from translation.text.protected import Protector
from translation.text.sentences import split_sentences
from translation.text.spans import Span


class Written(NamedTuple):
    text: str | None  # with chips; None if only its standing is new
    standing: Standing | None


def translation_in(reader: InlineReader, target: Node | None, source: Inline) -> tuple[str, Inline]:
    """Return a target's text in the chips of its source, and the source with any extra codes of the target."""
    if target is None:
        return "", source
    if not (inline := reader.read(target, keeps_marks=False)).has_words:
        return "", source._replace(has_too_many_tags=True) if inline.has_too_many_tags else source
    if not inline.codes or inline.codes == source.codes:
        return inline.text, source
    source = source._replace(codes=chips.with_extras(source.codes, inline.codes))
    _, codes = chips.for_translation(source.text, source.codes)
    # Its own chips are swapped for the source's, so that a break which has no counterpart still leaves its space.
    return chips.from_segment(chips.to_segment(inline.text, inline.codes), codes), source


def written(pending: Pending, node: Node, inline: Inline, languages: Sequence[str]) -> list[Written]:
    """Return what is new in the segment, for each language."""
    replacements = pending.take(node.start)
    if len(replacements) == 1 and (whole := replacements[0]).span == (0, len(inline.text)):  # nearly always
        return list(starmap(Written, zip_longest(whole.texts, whole.standings)))
    found = []
    for index, language in enumerate(languages):
        texts = [(each.span, each.texts[index]) for each in replacements]
        standings = {standing for each in replacements for standing in each.standings[index : index + 1]}
        is_new = any(text is not None for _, text in texts)
        pieces = spliced(io.StringIO(inline.text, newline=""), texts, language)
        found.append(Written("".join(pieces) if is_new else None, weakest(standings)))
    return found


def sentence_spans(passage: Passage, language: str, longest: int) -> list[Span]:
    """A segment is one sentence. One that is too long is split, outside its pairs, unless it is translated already."""
    if len(chips.plain(passage.text)) <= longest:
        return [Span(0, len(passage.text))]
    if passage.given:
        return []
    inner = chips.unwrapped(passage.text)
    text, spans = inner.of(passage.text), []
    # Chips hide the end of a sentence, so they are read as closing brackets or as spaces.
    masked = chips.masked(text, lambda chip: ")" if chips.role_of(chip) == "close" else " ")
    ends = [span.end for span in split_sentences(masked, Protector().find(masked), language)]
    start = 0
    for stop in [*ends[:-1], len(text)]:
        end = len(text) - len(masked[stop:].lstrip(")"))
        roles = [chips.role_of(chip) for chip in chips.chips_in(text[start:end])]
        if start < end and roles.count("open") == roles.count("close"):
            spans.append(Span(inner.start + end - len(text[start:end].lstrip()), inner.start + end))
            start = end
    return spans


def weakest(standings: Iterable[Standing | None]) -> Standing | None:
    return min(standings, key=[None, "outdated", "machine", "memory", "corrected", "approved"].index, default=None)
