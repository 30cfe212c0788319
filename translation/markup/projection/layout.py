"""Choosing a place for every tag of one sentence, so that pairs nest as they did and none overlap."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from translation.markup.projection.alignment import Alignment
from translation.markup.projection.expressions import is_part_of_one, widened
from translation.markup.projection.points import point_signals
from translation.markup.projection.ranking import Weights, fitted_weights, scored, shortlist, weights_name
from translation.markup.projection.signals import signals
from translation.markup.projection.wording import Kind
from translation.markup.segment import Element, Tag
from translation.text.spans import Span

BEAM = 8
LAST_RESORT = -100.0  # the score of an empty pair, or of a placeholder pushed to the front


class _Choice(NamedTuple):
    score: float
    places: tuple[Span | None, ...]
    taken: int  # a bit for each word


@dataclass(frozen=True)
class Layout:
    """Chooses the places of a segment's tags in its translation. Every span here counts words, not characters."""

    alignment: Alignment
    hints: Mapping[str, str]  # tagged phrases' own translations

    def tags(self, parent: Element, room: Span) -> Iterator[tuple[int, Tag]]:
        """Yield the tags inside `parent`, in their new order, each with the gap in which it stands."""
        whole = self._words(parent)
        pairs = [child for child in parent.children if (words := self._words(child)).start < words.end]
        places = {pair: place for pair, place in zip(pairs, self._stretches(pairs, whole, room), strict=True) if place}
        enclosed = dict(places)
        for child in parent.children:
            if child not in places:
                gap = self._gap(child, whole, room, enclosed)
                places[child] = Span(gap, gap)
        for child in sorted(parent.children, key=places.__getitem__):
            yield places[child].start, child.opening
            if child.closing:
                yield from self.tags(child, places[child])
                yield places[child].end, child.closing

    def _weights(self, placed: str) -> Weights:
        return fitted_weights()[weights_name(placed, has_vectors="context" in self.alignment.likeness)]

    def _words(self, element: Element) -> Span:
        return self.alignment.source.stretch(element.span)

    def _stretches(self, pairs: Sequence[Element], whole: Span, room: Span) -> Sequence[Span | None]:
        tagged = list(map(self._words, pairs))
        if room.start == room.end:
            return [None] * len(pairs)
        if tagged == [whole]:
            return [room]
        choices = [_Choice(0, (), 0)]
        for words in tagged:
            options = self._options(words, room)
            grown = (longer for choice in choices for longer in _grown(choice, options))
            choices = sorted(grown, key=lambda choice: -choice.score)[:BEAM]
        is_all_tagged = sum(end - start for start, end in tagged) == whole.end - whole.start
        return _filling(room, choices[0].places) if is_all_tagged else choices[0].places

    def _options(self, tagged: Span, room: Span) -> list[tuple[float, int, int]]:
        """List the places that a tagged stretch could take within the room, best first."""
        hint = self.hints.get(self.alignment.source.text_of(*tagged), "")
        candidates = shortlist(self.alignment, tagged, room, hint)
        scores = scored(signals(candidates, hint), self._weights("pairs"))
        places = map(Span, candidates.starts.tolist(), candidates.ends.tolist())
        if not is_part_of_one(tagged, self.alignment.source.expressions):
            within = self.alignment.target.expressions
            whole = [each for each in within if room.start <= each.start and each.end <= room.end]
            places = map(partial(widened, expressions=whole), places)
        options = ((score, *place) for score, place in zip(scores.tolist(), places, strict=True))
        return sorted(options, key=lambda option: -option[0])

    def _gap(self, element: Element, whole: Span, room: Span, enclosed: Mapping[Element, Span]) -> int:
        source, target = self.alignment.source, self.alignment.target
        gap = self._words(element).start
        if gap == whole.start or room.start == room.end:
            return room.start
        if gap == whole.end:
            return room.end
        for pair, place in enclosed.items():  # a tag that touches a pair moves with it
            if pair.span.start == element.span.end:
                return place.start
            if pair.span.end == element.span.start:
                return place.end
        scores = scored(point_signals(self.alignment, gap), self._weights("points"))
        # Only a particle that has lost its word, as in <x/>を押します, draws a tag to the front.
        if not (target.is_japanese and target.kinds[0] == Kind.SMALL and not source.is_japanese):
            scores[0] += LAST_RESORT
        for start, end in enclosed.values():
            scores[start + 1 : end] = -np.inf
        return room.start + int(scores[room.start : room.end + 1].argmax())


def _grown(choice: _Choice, options: Sequence[tuple[float, int, int]]) -> Iterator[_Choice]:
    """Extend the choice with each of the next pair's best places that are still free."""
    yield _Choice(choice.score + LAST_RESORT, (*choice.places, None), choice.taken)
    found = 0
    for score, start, end in options:
        words = (1 << end) - (1 << start)
        if not words & choice.taken:
            yield _Choice(choice.score + score, (*choice.places, Span(start, end)), choice.taken | words)
            if (found := found + 1) == BEAM:
                return


def _filling(room: Span, places: Sequence[Span | None]) -> list[Span | None]:
    """Stretch the places to fill the room, for a source that leaves no word outside its pairs."""
    ordered = sorted(filter(None, places))
    edges = [room.start, *(place.start for place in ordered[1:]), room.end]
    grown = dict(zip(ordered, map(Span, edges, edges[1:]), strict=False))
    return [place and grown[place] for place in places]
