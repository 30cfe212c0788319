"""What a worker does beside its tasks: show that it is alive, keep its engine ready, and expire old text."""

import logging
import threading
import time
from collections.abc import Callable

from django.core.management import call_command
from django.db import close_old_connections

from detection.inquiry import Unit
from revision.engines import catalog, presence
from revision.engines.loading import load
from revision.engines.models import Worker
from revision.projects import checks
from revision.projects.detectors import build_detector
from revision.projects.models import Check
from translation.engines.base import EngineError
from translation.engines.store import MemoryStore
from translation.engines.translator import Translator
from translation.engines.trial import SAMPLES

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS, ENGINE_SECONDS, EXPIRY_SECONDS = 1, 30, 3600


def start() -> None:
    presence.beat()
    _every(HEARTBEAT_SECONDS, presence.beat)
    if not try_engine():
        logger.warning("The default engine will be tried again every %s seconds.", ENGINE_SECONDS)
    _every(ENGINE_SECONDS, lambda: presence.engine_is_up() or try_engine())
    expire()
    _every(EXPIRY_SECONDS, expire)
    # A broker may have lost its queue. A second delivery does no harm.
    for check_id in Check.objects.filter(state=Check.State.QUEUED).order_by("created_at").values_list("pk", flat=True):
        checks.queue(check_id)


def try_engine() -> bool:
    """One verdict, which also loads every model before the first person needs it."""
    choice = catalog.find()
    try:
        translator = Translator(load(choice, MemoryStore()))
        build_detector(translator, target=choice.targets[0]).begin([Unit(SAMPLES["ja"])])
    except EngineError as error:
        logger.warning("The engine %s does not work: %s", choice.name, error)
        presence.note_engine(choice.name, is_up=False)
        return False
    presence.note_engine(choice.name, is_up=True)
    return True


def expire() -> None:
    checks.expire()
    call_command("clearsessions")
    Worker.objects.exclude(pk__in=Worker.objects.alive()).delete()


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
