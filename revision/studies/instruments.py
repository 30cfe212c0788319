"""A worker's engine, measures and rewriter for one study. They refuse to work unless they are those of its launch."""

from collections.abc import Sequence
from dataclasses import replace

from django.conf import settings

from detection.analysis import Analysis
from detection.inquiry import Unit
from detection.lexicon.dictionary import Dictionary
from detection.rewrites.suggestion import Suggestion
from revision.checks.detectors import build_rewriter, detector_for, translator_for
from revision.engines.models import Scope
from revision.engines.store import DatabaseStore
from revision.studies import freezing
from revision.studies.models import Condition, Study
from translation.engines.base import EngineError


class Instruments:
    def __init__(self, study: Study, scope: Scope) -> None:
        """Translations are stored in the scope, and none from any other is used."""
        assert study.frozen is not None
        self._study = study
        self._require_no(freezing.engine_drift(study))
        self._translator = translator_for(study.setup, DatabaseStore(scope_id=scope.pk), scope)
        self._shown = detector_for(study.setup, self._translator)
        self._scoring = detector_for(replace(study.setup, measure="meaning"), self._translator)
        self.signatures = {"detector": str(self._shown.signature), "scores": str(self._scoring.signature)}
        if Condition.REWRITES in study.conditions:
            self.signatures["dictionaries"] = Dictionary(settings.ORIKAESHI_LEXICON).signature
        for name, now in self.signatures.items():
            self._require_no(freezing.describe(name, study.frozen["signatures"].get(name, now), now))

    def analyse(self, texts: Sequence[str], condition: Condition) -> list[Analysis]:
        """Only as far as the condition shows it."""
        units = [Unit(text) for text in texts]
        if condition.includes(Condition.UNDERLINES):
            return list(self._shown.analyze(units, with_table=True))
        return self._shown.report(self._shown.begin(units))

    def suggest(self, analyses: Sequence[Analysis]) -> list[list[Suggestion]]:
        """With no accepted rewrites and no chat model, so that what is offered depends on the sentence alone."""
        return build_rewriter(self._shown, self._translator, target=self._study.target).suggest(analyses)

    def score(self, units: Sequence[Unit]) -> list[Analysis]:
        """The meaning measure reports the C-measure too."""
        return self._scoring.report(self._scoring.begin(units))

    def _require_no(self, drift: str) -> None:
        if drift:
            self._study.row.filter(frozen__isnull=False).update(drift=drift)
            raise EngineError("refused", drift)
