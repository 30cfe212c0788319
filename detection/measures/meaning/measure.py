"""The meaning measure behind the interface that the search uses."""

from collections.abc import Sequence
from dataclasses import replace

from detection.lexicon.classes import WordClasses
from detection.measures.base import Measure, Need, RoundTrip, Setting, gettext_noop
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
from translation.text.scripts import primary

DIGITS = 4  # more would show rounding that differs between processors
TRIPS_AT_ONCE = 256


class MeaningMeasure(Measure):
    name = "meaning"
    label = gettext_noop("Meaning")
    gives_reasons = True
    score_is_c_measure = False
    failing_share = 0.5

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self._source, self._target = setting.source.tag, setting.target
        self._classes, self._protector = setting.classes, setting.protector
        self._paper = PaperMeasure(setting)
        has_thesaurus = any(name in setting.classes.signature for name in ("wordnet", "bunrui"))
        has_models = has_table(self._source, self._target)
        self.sources = Sources(has_models, has_models, setting.encoder is not None, has_thesaurus)
        self._weights, self._digest = fitted_weights(self.sources, primary(self._source))

    @classmethod
    def needs(cls, source: str, target: str) -> frozenset[Need]:
        return frozenset({"thesaurus", "encoder"})

    @classmethod
    def knows_less(cls, source: str, target: str) -> bool:
        return not has_table(source, target)

    @property
    def models(self) -> dict[str, str]:
        encoder = self.setting.encoder
        return super().models | {"weights": self._digest, "encoder": encoder.signature if encoder else "none"}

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
            pair = f"{primary(self._target)}-{primary(self._source)}"
            judge = judge_in(BUILTIN_FOLDER, pair, self.setting.threads)
            encoder = self.setting.encoder.open() if self.setting.encoder else None
            evidence = gather(comparisons, self._classes, encoder, judge)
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
