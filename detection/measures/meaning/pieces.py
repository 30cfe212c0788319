"""A source and its translation as the built-in models read them: sentence by sentence, cut into pieces."""

import math
import re
from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

from sentencepiece import SentencePieceProcessor

from detection.measures.meaning.comparison import Comparison
from translation.engines.carrying import MASKS
from translation.text.plain_wording import Wording, plain_wording
from translation.text.protected import Protector, is_emoji
from translation.text.spans import Edit, Span, apart, edited

MOST_PIECES = 250  # the models have 256 positions
UNKNOWN = "<unk>"
FULL_STOPS = {"ja": "。", "en": "."}
_CLOSING = re.compile("[。．.!?！？]$")
_NEEDLESS_SPACE = {"ja": re.compile(r"\s+$|(?<=ZQ\dZ)\s+(?=[ぁ-ゖ])|(?<=[ぁ-ゖ])\s+(?=ZQ)"), "en": re.compile(r"\s+$")}


class Pieces(NamedTuple):
    texts: list[str]
    spans: list[Span]  # where each lies in the whole text, as it was typed

    def share(self, number: int, count: int) -> "Pieces":
        own = slice(len(self.texts) * number // count, len(self.texts) * (number + 1) // count)
        return Pieces(self.texts[own], self.spans[own])


class Pair(NamedTuple):
    source: Pieces
    translation: Pieces


def pairs_of(comparison: Comparison, ours: SentencePieceProcessor, theirs: SentencePieceProcessor) -> Iterator[Pair]:
    """Yield each sentence with its translation. One that is too long for the models is cut into equal shares."""
    protector = comparison.protector
    for here, there in comparison.aligned_sentences:
        text, translation = here.of(comparison.source.text), there.of(comparison.translation.text)
        masks, their_masks = _masks(comparison, here, there)
        wordings = [
            _wording(text, comparison.source.language, masks, protector),
            _wording(translation, comparison.translation.language, their_masks, protector),
        ]
        # Chat often ends with no full stop, which a translation supplies. That is no fault, and must cause no surprise.
        is_closed = any(_CLOSING.search(wording.text) for wording in wordings)
        source = _cut(wordings[0], here.start, FULL_STOPS[comparison.source.language] * is_closed, ours)
        target = _cut(wordings[1], there.start, FULL_STOPS[comparison.translation.language] * is_closed, theirs)
        count = math.ceil(max(len(source.texts), len(target.texts), 1) / MOST_PIECES)
        yield from (Pair(source.share(number, count), target.share(number, count)) for number in range(count))


def _masks(comparison: Comparison, here: Span, there: Span) -> tuple[list[Edit], list[Edit]]:
    """What was carried within these sentences is one word to the models, as it is to the engine, and an emoji none."""
    ours, theirs = [], []
    inside = (each for each in comparison.carried if _holds(here, each.source) and _holds(there, each.translation))
    for (own, other), mask in zip(inside, cycle(MASKS)):
        new = "" if is_emoji(own.of(comparison.source.text)) else mask
        ours.append(Edit(Span(own.start - here.start, own.end - here.start), new))
        theirs.append(Edit(Span(other.start - there.start, other.end - there.start), new))
    return apart(ours), apart(theirs)


def _holds(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _wording(text: str, language: str, masks: list[Edit], protector: Protector) -> Wording:
    masked = edited(text, masks)
    spaces = [Edit(Span(*space.span()), "") for space in _NEEDLESS_SPACE[language].finditer(masked)]
    masked = edited(masked, spaces)
    plain = plain_wording(masked, language, protector.find(masked))
    return Wording(plain.text, (masks, spaces, *plain.rounds))


def _cut(wording: Wording, offset: int, stop: str, cutter: SentencePieceProcessor) -> Pieces:
    length = len(wording.text)
    found = cutter.encode(wording.text + stop * wording.text[-1:].isalnum(), out_type="offset_mapping")
    typed = (wording.typed(Span(min(start, length), min(end, length))) for start, end in found["offsets"])
    return Pieces(cutter.id_to_piece(found["ids"]), [Span(offset + start, offset + end) for start, end in typed])
