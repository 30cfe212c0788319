"""Which part of a source a reader means, when they point at words of its translation."""

import numpy as np

from detection.measures.meaning.comparison import Comparison, within
from translation.encoder import Encoder
from translation.markup.projection.alignment import align
from translation.markup.projection.wording import Kind, Wording
from translation.text.spans import Span

NEUTRAL = 0.2  # a word linked less than this to the chosen ones counts against a stretch that holds it
LEAST_LINKED = 0.15
KNOWN_WORTH = 0.6  # of a word that came back, or that the dictionary ties to a chosen one


def source_span(texts: Comparison, chosen: Span, encoder: Encoder | None) -> Span:
    """Find the part of the source behind some words of the translation.

    The back translation is of the chosen words alone. With nothing to go on, the answer is the whole source.
    """
    source = texts.source.text
    ours, theirs = Wording.of(source), Wording.of(texts.translation.text)
    is_chosen = within([chosen], theirs.spans)[0] > 0
    if not len(ours) or is_chosen[theirs.kinds != Kind.MARK].all():
        return Span(0, len(source))
    [alignment] = align([(ours, theirs)], encoder)
    came_back = np.isin(ours.folded, Wording.of(texts.back.text).folded)
    in_dictionary = (
        within(ours.spans, texts.source.spans) @ texts.links @ within([chosen], texts.translation.spans)[0] > 0
    )
    is_telling = ~np.isin(ours.kinds, (Kind.SMALL, Kind.MARK))
    linked = (alignment.links[:, is_chosen].sum(1) + KNOWN_WORTH * (came_back | in_dictionary)) * is_telling
    if linked.max() < LEAST_LINKED:
        return Span(0, len(source))
    totals = np.append(0, np.cumsum(linked - min(NEUTRAL, linked.max() / 2) * (is_telling + 0.1)))
    first, end = np.unravel_index(np.triu(totals - totals[:, None]).argmax(), (len(totals), len(totals)))
    return Span(ours.spans[first].start, ours.spans[end - 1].end)
