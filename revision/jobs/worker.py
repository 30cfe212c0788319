"""A worker's loop. Each turn gets a thread, so that one that is long, or waits for a service, holds up no other."""

import logging
import os
import sys
import threading
from collections.abc import Sequence

from django.db import close_old_connections, connection

from revision.jobs import turns
from revision.jobs.queues import BULK, CHECKS
from revision.jobs.turns import Claim

logger = logging.getLogger(__name__)

MOST_COMPUTING = {CHECKS: 8, BULK: 4}  # turns at once, which bounds memory and database connections
MOST_THREADS = 200  # with those that only wait
LOOK_SECONDS = 1
SWITCH_SECONDS = 0.0005  # at Python's 5 ms, each query of a short turn would wait that long behind a busy one
BULK_NICENESS = 10

wake = threading.Event()
under_way: set[Claim] = set()


def work(queues: Sequence[str]) -> None:
    """Starts turns for as long as the process lives."""
    sys.setswitchinterval(SWITCH_SECONDS)
    if CHECKS not in queues:
        # So that a check hardly notices a bulk job. On Linux the heartbeat's thread keeps its priority.
        os.nice(BULK_NICENESS)
    while True:
        wake.clear()
        try:
            for queue in queues:
                while _has_room(queue) and (claim := turns.claim_next(queue)):
                    under_way.add(claim)
                    threading.Thread(target=_take, args=[claim], daemon=True).start()
        except Exception:
            logger.exception("No turn could be claimed, and this will be tried again")
            close_old_connections()
        wake.wait(LOOK_SECONDS)


def _has_room(queue: str) -> bool:
    computing = sum(claim.turn.queue == queue and not claim.is_waiting for claim in under_way.copy())
    return computing < MOST_COMPUTING[queue] and len(under_way) < MOST_THREADS


def _take(claim: Claim) -> None:
    try:
        turns.take(claim)
    finally:
        under_way.discard(claim)
        wake.set()
        connection.close()
