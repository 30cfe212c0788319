"""The meaning measure behind the interface that the search uses."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from detection.languages import JAPANESE, Language
from detection.lexicon.classes import WordClasses
from detection.measures.base import RoundTrip
from detection.measures.meaning import signals
from detection.measures.meaning.blame import blame
from detection.measures.meaning.checks import named_findings
from detection.measures.meaning.comparison import Comparison, has_table, within
from detection.measures.meaning.judge import Judge, judge_in
from detection.measures.meaning.signals import Column, Signals
from detection.measures.meaning.weights import Sources, fitted_weights, summary
from detection.measures.paper import PaperMeasure
from translation.encoder import Encoder
from translation.engines.folders import BUILTIN_FOLDER
from translation.text.protected import Protector
from translation.text.scripts import primary

DIGITS = 4  # more would show rounding that differs between processors
TRIPS_AT_ONCE = 256


class MeaningMeasure:
    """`judge` is the model from the target language back to the source, or the folder of the engine that has it."""

    def __init__(
        self,
        classes: WordClasses,
        protector: Protector,
        encoder: Encoder | None,
        target: str = "en",
        judge: Judge | Path = BUILTIN_FOLDER,
        source: Language = JAPANESE,
        threads: int = 0,
    ) -> None:
        self._source = source.tag
        self._classes = classes
        self._protector = protector
        self._encoder = encoder
        self._target = target
        self._judge = None
        if has_table(source.tag, target):
            pair = f"{primary(target)}-{primary(source.tag)}"
            self._judge = judge_in(judge, pair, threads) if isinstance(judge, Path) else judge
        self._paper = PaperMeasure(classes, protector, source)
        has_thesaurus = any(name in classes.signature for name in ("wordnet", "bunrui"))
        self.sources = Sources(
            has_table(source.tag, target), self._judge is not None, encoder is not None, has_thesaurus
        )
        self._weights, digest = fitted_weights(self.sources, primary(source.tag))
        self.signature = (
            f"measure:meaning-{digest}|signals:{self.sources.name}|encoder:{encoder.signature if encoder else 'none'}"
            f"|judge:{self._judge.signature if self._judge else 'none'}"
            f"|parser:{source.signature}|lexicon:{classes.signature}"
        )

    def bound(self, trips: Sequence[RoundTrip]) -> None:
        """The score is final. Only the C-measure, which needs a parse, is left to be settled."""
        for start in range(0, len(trips), TRIPS_AT_ONCE):
            batch = trips[start : start + TRIPS_AT_ONCE]
            comparisons = [
                Comparison(
                    trip.text, trip.translation, trip.back_translation, self._target, self._protector, self._source
                )
                for trip in batch
            ]
            evidence = gather(comparisons, self._classes, self._encoder, self._judge)
            for trip, comparison, found in zip(batch, comparisons, evidence, strict=True):
                risks, named = self._weights.risks(comparison, found), named_findings(comparison)
                score = self._weights.score(summary(comparison, found, risks), (finding.code for finding in named))
                trip.score, trip.is_exact = round(score, DIGITS), False
                trip.findings = blame(comparison, found, risks, named)
                trip.survival = _survival(trip, comparison, risks.lost)

    def settle(self, trips: Sequence[RoundTrip]) -> None:
        trips = [trip for trip in trips if not trip.is_exact]
        by_the_paper = [replace(trip, is_exact=True) for trip in trips]
        self._paper.bound(by_the_paper)
        self._paper.settle(by_the_paper)
        for trip, twin in zip(trips, by_the_paper, strict=True):
            trip.c_measure, trip.is_exact = twin.score, True


def gather(
    comparisons: Sequence[Comparison], classes: WordClasses, encoder: Encoder | None, judge: Judge | None
) -> list[Signals]:
    evidence = [signals.from_back_translation(each, classes) for each in comparisons]
    for number, each in enumerate(comparisons):
        if each.has_table:
            evidence[number] |= signals.from_word_table(each)
    if encoder:
        encodings = encoder.encode(
            [side.text for each in comparisons for side in (each.source, each.translation, each.back)]
        )
        for number, each in enumerate(comparisons):
            evidence[number] |= signals.from_encoder(each, *encodings[3 * number : 3 * number + 3])
    for number, forced in enumerate(judge.force(comparisons) if judge else ()):
        evidence[number] |= signals.from_judge(comparisons[number], forced)
    return evidence


def _survival(trip: RoundTrip, comparison: Comparison, lost: Column) -> list[float]:
    held = within(trip.tree.layout(trip.subtree), comparison.source.spans)
    return list(1 - held @ lost / held.sum(1).clip(1))
