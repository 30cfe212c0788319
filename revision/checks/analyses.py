"""A worker's side of a check. It does a few sentences and queues the rest, so a long message holds up nobody."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db import transaction
from django.db.models import F

from detection.analysis import Analysis
from detection.inquiry import Inquiry, Unit
from detection.measures.registry import MEASURES
from detection.questions.translations import translate_readings
from revision.checks.detectors import detector_for, translator_for
from revision.checks.models import Check, CheckedSentence
from revision.engines import trials
from revision.jobs import turns
from translation.engines.base import EngineError

SENTENCES_A_TURN = 40
CHARACTERS_A_TURN = 400


def analyse_some(check: Check) -> bool:
    try:
        _analyse(check)
    except EngineError as error:
        trials.note_engine(check.engine, is_up=error.fault in ("language", "refused", "forbidden", "model"))
        raise
    return not check.sentences.filter(is_done=False).exists()


def _analyse(check: Check) -> None:
    translator = translator_for(check.setup, check.store, check.scope)
    detector = detector_for(check.setup, translator, check.text)
    rows = check.sentences.filter(is_done=False).defer("analysis")[:SENTENCES_A_TURN]
    waiting = [replace(row.unit, context=translator.used_context(row.unit.context, check.target)) for row in rows]
    known: dict[Unit, Analysis] = {}
    units: list[Unit] = []
    for unit in dict.fromkeys(waiting):
        if earlier := _earlier_analysis(_fingerprint(check, str(detector.signature), unit)):
            known[unit] = earlier
        elif sum(len(each.text) for each in units) < CHARACTERS_A_TURN:
            units.append(unit)
    _publish(check, known, is_done=True)

    def report(inquiries: Sequence[Inquiry]) -> dict[Unit, Analysis]:
        return {inquiry.unit: each for inquiry, each in zip(inquiries, detector.report(inquiries), strict=True)}

    inquiries = detector.begin(units)
    _publish(check, report(inquiries), is_done=False)
    for finished in detector.search(inquiries):
        analyses = report(finished)
        translate_readings(analyses.items(), translator, check.source, check.target)
        _publish(check, analyses, is_done=True)


def _fingerprint(check: Check, signature: str, unit: Unit) -> str:
    message = check.text if MEASURES[check.measure].asks_chat else ""
    return hashlib.sha256(repr((check.owner_id, check.scope_id, signature, unit, message)).encode()).hexdigest()


def _earlier_analysis(fingerprint: str) -> Analysis | None:
    """Find a stored analysis to reuse, so that after an edit the sentences that did not change cost nothing."""
    earlier = CheckedSentence.objects.filter(fingerprint=fingerprint, is_done=True).order_by()
    analysis: Analysis | None = earlier.values_list("analysis", flat=True).first()
    return analysis | {"engine_segments": 0} if analysis else None


def _publish(check: Check, analyses: Mapping[Unit, Analysis], *, is_done: bool) -> None:
    if not analyses:
        return
    with transaction.atomic():
        turns.record(check, version=F("version") + 1)
        check.version += 1
        for unit, analysis in analyses.items():
            if not is_done:
                analysis["flagged"], analysis["parts"] = [], []  # the search has yet to narrow them
            place = unit.context._asdict() if any(unit.context) else {}
            check.sentences.filter(text=unit.text, translation=unit.translation, is_done=False, **place).update(
                analysis=analysis,
                is_done=is_done,
                version=check.version,
                fingerprint=_fingerprint(check, analysis["signature"], unit),
            )
