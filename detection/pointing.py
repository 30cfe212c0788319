"""Which part of a source a reader means, when they point at words of its translation."""

import numpy as np

from translation.encoder import Encoder
from translation.markup.projection.alignment import align
from translation.markup.projection.wording import Kind, Wording
from translation.text.spans import Span

NEUTRAL = 0.2  # a word linked less than this to the chosen ones counts against a stretch that holds it
LEAST_LINKED = 0.15
RETURNED_WORTH = 0.6


def source_span(source: str, translation: str, chosen: Span, returned: str, encoder: Encoder | None) -> Span:
    """`returned` is the chosen words, translated back alone. With nothing to go on, it is the whole source."""
    ours, theirs = Wording.of(source), Wording.of(translation)
    is_chosen = np.array([span.start < chosen.end and chosen.start < span.end for span in theirs.spans], bool)
    if not len(ours) or is_chosen[theirs.kinds != Kind.MARK].all():
        return Span(0, len(source))
    [alignment] = align([(ours, theirs)], encoder)
    came_back = np.isin(ours.folded, Wording.of(returned).folded)
    is_telling = ~np.isin(ours.kinds, (Kind.SMALL, Kind.MARK))
    linked = (alignment.links[:, is_chosen].sum(1) + RETURNED_WORTH * came_back) * is_telling
    if linked.max() < LEAST_LINKED:
        return Span(0, len(source))
    totals = np.append(0, np.cumsum(linked - min(NEUTRAL, linked.max() / 2) * (is_telling + 0.1)))
    first, end = np.unravel_index(np.triu(totals - totals[:, None]).argmax(), (len(totals), len(totals)))
    return Span(ours.spans[first].start, ours.spans[end - 1].end)
