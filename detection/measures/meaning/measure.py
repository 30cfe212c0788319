"""The meaning measure behind the interface that the search uses."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from detection.measures.base import Measure, Need, RoundTrip, Setting
from detection.measures.meaning.blame import blame
from detection.measures.meaning.checks import findings_and_doubt
from detection.measures.meaning.comparison import Comparison, is_known_pair, within
from detection.measures.meaning.evidence import Column, Evidence
from detection.measures.meaning.fallback import fallback_evidence
from detection.measures.meaning.judge import JUDGE_FOLDER
from detection.measures.meaning.model_evidence import start_model_evidence
from detection.measures.meaning.weights import Basis, fitted_weights, measured_reliability
from detection.measures.names import MEANING
from detection.measures.paper import PaperMeasure
from detection.verdicts import Reliability, Verdict
from translation.engines.folders import BUILTIN_FOLDER, fingerprint_of, model_fingerprint_of
from translation.errors import gettext_noop
from translation.text.jmdict import shared_jmdict
from translation.text.scripts import primary

REVISION = 4  # raise it when a change to the code, such as a new check, changes scores or underlines
DIGITS = 4  # more would show rounding that differs between processors
TRIPS_AT_ONCE = 256


class MeaningMeasure(Measure):
    """It asks whether the meaning reached the translation, by the built-in models for Japanese and English."""

    name = MEANING
    label = gettext_noop("Meaning")
    gives_reasons = True
    score_is_c_measure = False
    failing_share = 0.5

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self._paper = PaperMeasure(setting)
        self.basis: Basis = "models"
        if self.knows_less(setting.source.tag, setting.target):
            self.basis = "encoder" if setting.encoder else "back"

    @classmethod
    def needs(cls, source: str, target: str) -> frozenset[Need]:
        return frozenset({"encoder"} if cls.knows_less(source, target) else ())

    @classmethod
    def knows_less(cls, source: str, target: str) -> bool:
        return not is_known_pair(source, target)

    @classmethod
    def reliability(cls, source: str, target: str) -> Mapping[Verdict, Reliability] | None:
        return None if cls.knows_less(source, target) else measured_reliability(primary(source))

    @property
    def models(self) -> dict[str, str]:
        weights = hashlib.sha256(repr(fitted_weights(self.basis)).encode()).hexdigest()
        models = super().models | {"weights": f"{self.basis}-{REVISION}-{weights[:6]}"}
        if self.basis == "models":
            judge, engine = model_fingerprint_of(JUDGE_FOLDER), fingerprint_of(BUILTIN_FOLDER)
            return models | {"judge": judge[:8], "surprise": engine[:8], "dictionary": shared_jmdict().signature}
        return models | {"encoder": self.setting.encoder.signature if self.setting.encoder else "none"}

    def bound(self, trips: Sequence[RoundTrip]) -> None:
        """Set each final score. Only the C-measure of a fragment, which needs a parse, is left to be settled."""
        weights = fitted_weights(self.basis)
        for start in range(0, len(trips), TRIPS_AT_ONCE):
            batch = trips[start : start + TRIPS_AT_ONCE]
            comparisons = [self.compare(trip.text, trip.translation, trip.back_translation) for trip in batch]
            pending = self.start_evidence(comparisons)
            # This needs no model of ours, so it is done while they work.
            checked = list(map(findings_and_doubt, comparisons))
            for trip in batch:
                trip.is_exact = False
            self.settle([trip for trip in batch if trip.subtree == trip.tree.whole])
            for trip, comparison, evidence, (named, doubt) in zip(batch, comparisons, pending, checked, strict=True):
                risks = weights.risks(evidence)
                trip.score = round(weights.score(evidence) * doubt, DIGITS)
                trip.findings = blame(comparison, evidence, risks, named)
                trip.survival = _survival(trip, comparison, risks)

    def settle(self, trips: Sequence[RoundTrip]) -> None:
        trips = [trip for trip in trips if not trip.is_exact]
        by_the_paper = [replace(trip, is_exact=True) for trip in trips]
        self._paper.bound(by_the_paper)
        self._paper.settle(by_the_paper)
        for trip, twin in zip(trips, by_the_paper, strict=True):
            trip.c_measure, trip.is_exact = twin.score, True

    def compare(self, text: str, translation: str, back_translation: str) -> Comparison:
        setting = self.setting
        return Comparison(text, translation, back_translation, setting.target, setting.protector, setting.source.tag)

    def start_evidence(self, comparisons: Sequence[Comparison]) -> Iterator[Evidence]:
        if self.basis == "models":
            return start_model_evidence(comparisons, self.setting.threads)
        return fallback_evidence(comparisons, self.setting.encoder.open() if self.setting.encoder else None)


def _survival(trip: RoundTrip, comparison: Comparison, risks: Column) -> list[float]:
    held = within(trip.tree.layout(trip.subtree), comparison.source.spans)
    return list(1 - held @ risks / held.sum(1).clip(1))
