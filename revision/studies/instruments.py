"""A worker's engine, measures and rewriter for one study. They refuse to work unless they are those of its launch."""

from collections.abc import Sequence

from detection.analysis import Analysis
from detection.inquiry import Unit
from detection.questions.translations import translate_readings
from detection.rewrites.suggestion import Suggestion
from revision.checks.detectors import build_rewriter, detector_for, translator_for
from revision.engines.models import Scope
from revision.engines.store import DatabaseStore
from revision.studies.design import snapshots
from revision.studies.models import Condition, Study
from translation.engines.base import EngineError


class Instruments:
    def __init__(self, study: Study, scope: Scope) -> None:
        """Translations are stored in the scope, and none from any other is used."""
        if drift := snapshots.changes(study):
            study.row.filter(frozen__isnull=False).update(drift=drift)
            raise EngineError("refused", drift)
        self._study = study
        self._translator = translator_for(study.setup, DatabaseStore(scope_id=scope.pk), scope)
        self._shown = detector_for(study.setup, self._translator)
        self._scoring = detector_for(study.scoring_setup, self._translator)

    def analyse(self, texts: Sequence[str], condition: Condition) -> list[Analysis]:
        """Analyse texts only as far as the condition shows them."""
        units = [Unit(text) for text in texts]
        if not condition.includes(Condition.UNDERLINES):
            return self._shown.report(self._shown.begin(units))
        analyses, study = list(self._shown.analyze(units, with_table=True)), self._study
        if study.asks_questions and study.shows_target:
            translate_readings(zip(units, analyses, strict=True), self._translator, study.source, study.target)
        return analyses

    def suggest(self, analyses: Sequence[Analysis]) -> list[list[Suggestion]]:
        """Find rewrites with no accepted ones and no chat model, so that they depend on the sentence alone.

        A participant sees rewrites only at an underline, so a sentence without one gets none.
        """
        rewriter = build_rewriter(self._shown, self._translator, target=self._study.target)
        found = iter(rewriter.suggest([analysis for analysis in analyses if analysis["flagged"]]))
        return [next(found) if analysis["flagged"] else [] for analysis in analyses]

    def score(self, units: Sequence[Unit]) -> list[Analysis]:
        """Score units by the meaning measure, which reports the C-measure too."""
        return self._scoring.report(self._scoring.begin(units))
