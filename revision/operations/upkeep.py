"""What a worker does beside its jobs: its heartbeat, its engine's trial, recovery and expiry."""

import logging
import threading
import time
from collections.abc import Callable, Sequence

from django.core.management import call_command
from django.db import close_old_connections

from detection.inquiry import Unit
from revision.accounts import links
from revision.checks import submissions
from revision.checks.detectors import build_detector
from revision.clients import sent_text
from revision.engines import catalog, trials
from revision.engines.loading import load, probe
from revision.erasure import empty_database_log
from revision.jobs import lifecycle, presence, worker
from revision.jobs.models import Worker
from revision.jobs.queues import BULK, CHECKS
from revision.memories.catalog import erase_deleted
from revision.notifications import rounds
from revision.operations.health import installation_digest
from revision.projects import trash
from translation.engines.base import EngineError
from translation.engines.store import MemoryStore
from translation.engines.translator import Translator
from translation.engines.trial import SAMPLES

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS, RECOVERY_SECONDS, ENGINE_SECONDS, EXPIRY_SECONDS = 1, 3, 30, 3600
ROUNDS_SECONDS = 15


def start(queues: Sequence[str]) -> None:
    presence.beat(queues)
    _every(HEARTBEAT_SECONDS, lambda: presence.beat(queues))
    _every(RECOVERY_SECONDS, _note_installation)
    if CHECKS in queues:
        if not try_engine():
            logger.warning("The default engine will be tried again every %s seconds.", ENGINE_SECONDS)
        _every(ENGINE_SECONDS, lambda: presence.row().filter(engine_is_up=True).exists() or try_engine())
    if BULK in queues:
        expire()
        _every(EXPIRY_SECONDS, expire)
        _every(ROUNDS_SECONDS, rounds.start_due)
    _every(RECOVERY_SECONDS, lifecycle.recover)
    _every(RECOVERY_SECONDS, lifecycle.requeue)
    threading.Thread(target=worker.work, args=[queues], daemon=True).start()


def try_engine() -> bool:
    """Work out one verdict, which also loads every model before the first person needs it."""
    choice = catalog.find()
    try:
        # A service is never given a text here, since that would be paid for. The built-in engine takes its place.
        tried = choice
        if choice.destinations or choice.is_paid:
            probe(choice)
            tried = catalog.find(catalog.BUILTIN)
        translator = Translator(load(tried, MemoryStore()))
        source, target = min(tried.routes, key=lambda route: route.source not in SAMPLES)
        build_detector(translator, source=source, target=target).begin([Unit(SAMPLES.get(source, ""))])
    except EngineError as error:
        logger.warning("The engine %s does not work: %s", choice.name, error)
        trials.note_engine(choice.name, is_up=False)
        return False
    trials.note_engine(choice.name, is_up=True)
    return True


def expire() -> None:
    submissions.expire()
    sent_text.expire()
    trash.empty()
    erase_deleted()
    links.expire()
    call_command("clearsessions")
    Worker.objects.exclude(pk__in=Worker.objects.alive()).delete()
    empty_database_log()  # of whatever has been deleted since the last time


def _note_installation() -> None:
    digest = installation_digest()
    presence.row().exclude(installation=digest).update(installation=digest)


def _every(seconds: float, job: Callable[[], object]) -> None:
    def repeat() -> None:
        while True:
            time.sleep(seconds)
            try:
                job()
            except Exception:
                logger.exception("Upkeep failed, and will be tried again")
                close_old_connections()

    threading.Thread(target=repeat, daemon=True).start()
