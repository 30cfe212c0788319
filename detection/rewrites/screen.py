"""A quick look at a translation by the built-in models, which costs a fraction of a round trip."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from detection.measures.meaning.comparison import Comparison, is_known_pair
from detection.measures.meaning.evidence import Column, mean
from detection.measures.meaning.judge import Judgement, built_in_judge
from detection.measures.meaning.pieces import pairs_of
from detection.measures.meaning.surprise import start_surprises
from translation.engines.ctranslate import engine_in
from translation.engines.folders import BUILTIN_FOLDER
from translation.text.protected import Protector
from translation.text.scripts import primary

# Chosen among a few values, on business dialogue.
FOR_DISTANCE = 4.0
FOR_JUDGE = 0.03
LEAST_SURPRISE = 0.1


class Doubt(NamedTuple):
    """Each number is larger where the translation looks worse."""

    surprise: float  # the engine's, at the whole source given the translation, in nats
    wrong: float  # the judge's logit
    distance: float  # the mean, for the judge, from a piece of the source to the nearest piece of the translation

    @property
    def total(self) -> float:
        return math.log(max(self.surprise, LEAST_SURPRISE)) + FOR_JUDGE * self.wrong + FOR_DISTANCE * self.distance


class Screen:
    """It knows Japanese and English only, in either direction, and can weigh any engine's translations."""

    def __init__(self, source: str, target: str, protector: Protector, threads: int = 0) -> None:
        self._source, self._target = primary(source), primary(target)
        self._protector = protector
        self._threads = threads

    def doubts(self, pairs: Sequence[tuple[str, str]]) -> dict[tuple[str, str], Doubt]:
        """Weigh each pair of a source and a translation."""
        engine = engine_in(BUILTIN_FOLDER, self._threads)
        there, back = engine.model(self._source, self._target), engine.model(self._target, self._source)
        groups = {
            pair: list(
                pairs_of(
                    Comparison(*pair, "", self._target, self._protector, self._source),
                    there.source_pieces,
                    back.source_pieces,
                )
            )
            for pair in dict.fromkeys(pairs)
        }
        cut = [sentence for group in groups.values() for sentence in group]
        judgements = built_in_judge(self._threads).start(cut)
        surprises = start_surprises(back, [each.translation for each in cut], [each.source for each in cut])
        return {
            pair: _doubt(list(islice(judgements, len(group))), list(islice(surprises, len(group))))
            for pair, group in groups.items()
        }


def screen_for(source: str, target: str, protector: Protector, threads: int = 0) -> Screen | None:
    """Return a screen, or None if the built-in models do not know these languages."""
    return Screen(source, target, protector, threads) if is_known_pair(source, target) else None


def _doubt(judgements: Sequence[Judgement], surprises: Sequence[Column]) -> Doubt:
    distances = [1 - nearest for each in judgements for nearest in each.likeness.max(1, initial=0)]
    wrong = max((each.wrong for each in judgements), default=0.0)
    return Doubt(sum(float(each.sum()) for each in surprises), wrong, mean(distances))
