"""A worker's side of a check. It does a few sentences and queues the rest, so a long message holds up nobody."""

import hashlib
import logging
from collections.abc import Sequence
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from detection.analysis import Analysis
from detection.inquiry import Unit
from revision.engines import catalog, presence
from revision.engines.loading import load
from revision.engines.store import DatabaseStore
from revision.projects import checks
from revision.projects.detectors import build_detector
from revision.projects.models import Check, CheckedSentence
from translation.engines.base import EngineError
from translation.engines.translator import Translator
from translation.text.protected import Protector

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
    store = DatabaseStore(check.owner_id)
    translator = Translator(load(catalog.find(check.engine), store), Protector(check.terms), store)
    detector = build_detector(translator, check.target, check.threshold)

    known, texts = [], []
    for text in dict.fromkeys(check.sentences.filter(is_done=False).values_list("text", flat=True)[:SENTENCES_A_TURN]):
        if earlier := _earlier_analysis(_fingerprint(check, detector.signature, text)):
            known.append(earlier)
        elif sum(map(len, texts)) < CHARACTERS_A_TURN:
            texts.append(text)
    _publish(check, known, is_done=True)

    inquiries = detector.begin([Unit(text) for text in texts])
    _publish(check, detector.report(inquiries), is_done=False)
    for finished in detector.search(inquiries):
        _publish(check, detector.report(finished, with_table=True), is_done=True)


def _fingerprint(check: Check, signature: str, text: str) -> str:
    return hashlib.sha256(f"{check.owner_id}\0{signature}\0{text}".encode()).hexdigest()


def _earlier_analysis(fingerprint: str) -> Analysis | None:
    """After an edit, the sentences that did not change cost nothing."""
    earlier = (
        CheckedSentence.objects.filter(fingerprint=fingerprint, is_done=True).order_by().values("analysis", "table")
    )
    return next((row["analysis"] | {"table": row["table"], "engine_segments": 0} for row in earlier[:1]), None)


def _publish(check: Check, analyses: Sequence[Analysis], *, is_done: bool) -> None:
    if not analyses:
        return
    with transaction.atomic():
        held = Check.objects.filter(pk=check.pk, state=Check.State.RUNNING, worker=presence.NAME)
        if not held.update(version=F("version") + 1, advanced_at=timezone.now()):
            raise ReleasedError
        check.version += 1
        for analysis in analyses:
            table = analysis.pop("table", None)
            if not is_done:
                analysis["flagged"], analysis["parts"] = [], []
            check.sentences.filter(text=analysis["text"], is_done=False).update(
                analysis=analysis,
                table=table,
                is_done=is_done,
                version=check.version,
                fingerprint=_fingerprint(check, analysis["signature"], analysis["text"]),
            )
