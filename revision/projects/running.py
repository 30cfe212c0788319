"""A worker's side of a check. It does a few sentences and queues the rest, so a long message holds up nobody."""

import hashlib
import logging
from collections.abc import Mapping, Sequence
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from detection.analysis import Analysis
from detection.inquiry import Inquiry, Unit
from revision.engines import presence
from revision.engines.store import DatabaseStore
from revision.projects import checks
from revision.projects.detectors import detector_for, translator_for
from revision.projects.models import Check, CheckedSentence
from translation.engines.base import EngineError

logger = logging.getLogger(__name__)

SENTENCES_A_TURN = 40
CHARACTERS_A_TURN = 400


class ReleasedError(Exception):
    """The check was cancelled or deleted while this worker held it."""


def advance(check_id: UUID) -> None:
    """Safe to run twice: only one caller wins the claim."""
    waiting = Check.objects.filter(pk=check_id, state=Check.State.QUEUED)
    if not waiting.update(state=Check.State.RUNNING, worker=presence.NAME, advanced_at=timezone.now()):
        return
    held = Check.objects.filter(pk=check_id, state=Check.State.RUNNING, worker=presence.NAME)
    if (check := held.first()) is None:
        return
    try:
        _take_turn(check)
    except (ReleasedError, IntegrityError):
        return
    except EngineError as error:
        checks.fail(held, error.fault, str(error))
        presence.note_engine(check.engine, is_up=error.fault in ("language", "refused"))
    except Exception:
        logger.exception("Check %s failed", check_id)
        checks.fail(held, "internal")
    else:
        if not check.sentences.filter(is_done=False).exists():
            held.update(state=Check.State.DONE, worker="")
        elif held.update(state=Check.State.QUEUED, worker=""):
            checks.queue(check_id)


def _take_turn(check: Check) -> None:
    detector = detector_for(check, translator_for(check, DatabaseStore(check.owner_id)))
    waiting = check.sentences.filter(is_done=False).values_list("text", "translation")[:SENTENCES_A_TURN]
    known: dict[Unit, Analysis] = {}
    units: list[Unit] = []
    for unit in dict.fromkeys(Unit(*row) for row in waiting):
        if earlier := _earlier_analysis(_fingerprint(check, detector.signature, unit)):
            known[unit] = earlier
        elif sum(len(each.text) for each in units) < CHARACTERS_A_TURN:
            units.append(unit)
    _publish(check, known, is_done=True)

    def report(inquiries: Sequence[Inquiry]) -> dict[Unit, Analysis]:
        return {inquiry.unit: each for inquiry, each in zip(inquiries, detector.report(inquiries), strict=True)}

    inquiries = detector.begin(units)
    _publish(check, report(inquiries), is_done=False)
    for finished in detector.search(inquiries):
        _publish(check, report(finished), is_done=True)


def _fingerprint(check: Check, signature: str, unit: Unit) -> str:
    return hashlib.sha256(f"{check.owner_id}\0{signature}\0{unit.text}\0{unit.translation}".encode()).hexdigest()


def _earlier_analysis(fingerprint: str) -> Analysis | None:
    """After an edit, the sentences that did not change cost nothing."""
    earlier = CheckedSentence.objects.filter(fingerprint=fingerprint, is_done=True).order_by()
    analysis: Analysis | None = earlier.values_list("analysis", flat=True).first()
    return analysis | {"engine_segments": 0} if analysis else None


def _publish(check: Check, analyses: Mapping[Unit, Analysis], *, is_done: bool) -> None:
    if not analyses:
        return
    with transaction.atomic():
        held = Check.objects.filter(pk=check.pk, state=Check.State.RUNNING, worker=presence.NAME)
        if not held.update(version=F("version") + 1, advanced_at=timezone.now()):
            raise ReleasedError
        check.version += 1
        for unit, analysis in analyses.items():
            if not is_done:
                analysis["flagged"], analysis["parts"] = [], []  # the search has yet to narrow them
            check.sentences.filter(text=unit.text, translation=unit.translation, is_done=False).update(
                analysis=analysis,
                is_done=is_done,
                version=check.version,
                fingerprint=_fingerprint(check, analysis["signature"], unit),
            )
