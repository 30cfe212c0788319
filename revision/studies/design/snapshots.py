"""What launch records, and noticing that something which decides a study's results is no longer as recorded."""

from dataclasses import replace
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from detection.lexicon.dictionary import Dictionary
from detection.measures.registry import MEASURES
from detection.questions import finder
from detection.signature import Signature
from revision.checks import resources
from revision.checks.detectors import signature_for
from revision.engines import catalog
from revision.jobs.faults import Problem
from revision.studies.design import presets
from revision.studies.models import Condition, Study
from revision.studies.models.design import DESIGN_FIELDS
from translation.engines.base import EngineError


class Changed(Problem):
    @property
    def message(self) -> str:
        return _(
            "The study is paused, since its engine, its measure or a dictionary has changed."
            " Put it back and retry, or go on with what is installed now."
        )


def snapshot(study: Study) -> dict[str, Any]:
    """Return the record of a launch, which never changes afterwards."""
    with translation.override("en"):
        notes = [*presets.notes(study), *cautions(study)]
    # A sample's text must go when its document does, and its sentences are in the exported results.
    listed = study.items.all() if study.is_revision else study.items.none()
    return {
        "name": study.name,
        "kind": study.kind,
        "launched_at": study.launched_at and study.launched_at.isoformat(),
        "version": version("orikaeshi"),
        "design": {name: getattr(study, name) for name in DESIGN_FIELDS if "completion_code" not in name},
        "notes": notes,
        "sentence_count": study.sentences.count(),
        "sentences": list(listed.filter(is_practice=False).values_list("text", flat=True)),
        "practice": list(listed.filter(is_practice=True).values_list("text", flat=True)),
        "signatures": _readable(instruments_now(study)),
    }


def cautions(study: Study) -> list[str]:
    """List what the experimenter should know at launch."""
    found = []
    if engine := catalog.all_engines().get(study.engine):
        if _services(engine):
            found.append(
                _(
                    "%(engine)s is a service, and can change without notice. Freezing cannot prevent or detect that:"
                    " only the translations that are already stored stay the same."
                )
                % {"engine": engine.label}
            )
        # Every study reports the C-measure, which counts synonyms by the thesaurus.
        needs = {need for each in MEASURES.values() for need in each.needs(study.source, study.target)}
        if missing := resources.missing_signals(study.source, needs):
            found.append(
                _("Not installed: %(parts)s. Installing it later would pause the study, so install it first.")
                % {"parts": ", ".join(missing)}
            )
    if not (study.consent.strip() or study.is_scripted):
        found.append(_("There is no consent text, so those who take part are not told who runs the study, or why."))
    elif not (study.consent_for("rater").strip() or study.is_scripted):
        found.append(_("There is no consent text for raters, so they are not told who runs the study, or why."))
    if study.is_revision and study.slots % len(study.conditions):
        found.append(_("The participants are not a multiple of the conditions, so the last square is incomplete."))
    return found


def instruments_now(study: Study) -> dict[str, Signature]:
    """Return the signatures of the help that participants see, and of the scores. Raise if the engine is gone."""
    if not study.engine:
        return {}
    shown = signature_for(study.setup)
    models = dict(shown.models)
    if Condition.REWRITES in study.conditions:
        models["dictionaries"] = Dictionary(settings.ORIKAESHI_LEXICON).signature
    if study.asks_questions and any(Condition(each).includes(Condition.UNDERLINES) for each in study.conditions):
        models["questions"] = finder.signature()
    return {"detector": replace(shown, models=models), "scores": signature_for(study.scoring_setup)}


def adopt_instruments(study: Study) -> dict[str, str]:
    """Hold the study to the instruments that are installed now, and return their signatures for people to read."""
    signatures = instruments_now(study)
    study.instruments, study.drift = {use: each.as_json() for use, each in signatures.items()}, ""
    return _readable(signatures)


def drift(study: Study) -> str:
    """Describe what has changed since launch, as this machine or a worker's sees it."""
    return changes(study) or study.drift


def changes(study: Study) -> str:
    """Describe how this machine's instruments differ from the study's, if they do. No model is loaded."""
    if not (study.frozen and study.engine):
        return ""
    try:
        now = instruments_now(study)
    except EngineError as error:
        return str(error)
    if not study.instruments:
        return f"The measure and the built-in engine of release {study.frozen['version']} have been replaced."
    changed: dict[str, tuple[str, str]] = {}
    for use, signature in now.items():
        changed |= signature.changes_since(Signature.from_json(study.instruments[use]))
    return "; ".join(f"{part}: {old} → {new}" for part, (old, new) in changed.items())


def _readable(signatures: dict[str, Signature]) -> dict[str, str]:
    engine = {"engine": signatures["scores"].engine} if signatures else {}
    return engine | {use: str(each) for use, each in signatures.items()}


def _services(engine: catalog.EngineChoice) -> list[catalog.EngineChoice]:
    if engine.parts:
        return [service for part in engine.parts for service in _services(part)]
    return [] if engine.folder else [engine]
