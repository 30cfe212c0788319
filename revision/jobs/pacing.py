"""Letting long work be stopped, and letting short work pass it.

A model serves its batches in the order given, so a large call would hold up every other turn in the process. It is cut
into slices of about a second, and between two the turn stands aside for any check that has just begun. A call that fits
in one slice is not touched, and outside a worker nothing here has any effect.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection

from revision.jobs import lifecycle, worker
from revision.jobs.faults import ReleasedError
from revision.jobs.queues import BULK, CHECKS
from revision.jobs.turns import current

Item = TypeVar("Item")

SLICE_SECONDS = {CHECKS: 0.6, BULK: 1.5}
FIRST_SLICE, MOST_GROWTH = 1_000, 4  # in characters; each later slice is sized by the time that the last took
HEAD_START_SECONDS = 2  # for which a new check goes before older turns
CONFIRM_SECONDS = 0.5


def slices(items: Sequence[Item], size_of: Callable[[Item], int]) -> Iterator[Sequence[Item]]:
    """Yields the items in slices, in any order. Do each slice's work before asking for the next."""
    if (claim := current.get(None)) is None:
        yield items
        return
    room, rest = float(FIRST_SLICE), sorted(items, key=size_of)  # items of like size make the fastest batches
    while rest:
        pause()
        taken = [rest.pop()]
        size = size_of(taken[0])
        while rest and size + size_of(rest[-1]) <= room:
            taken.append(rest.pop())
            size += size_of(taken[-1])
        began = time.monotonic()
        yield taken
        room = size * min(MOST_GROWTH, SLICE_SECONDS[claim.turn.queue] / (time.monotonic() - began + 1e-6))


def pause() -> None:
    """Ends the turn if its job has been stopped. Otherwise a turn that is no longer new lets new checks pass."""
    if is_stopped():
        raise ReleasedError
    if (claim := current.get(None)) is None or time.monotonic() - claim.began < SLICE_SECONDS[CHECKS]:
        return
    for other in worker.under_way.copy():
        if other.turn.queue == CHECKS and other.began > claim.began + SLICE_SECONDS[CHECKS] and not other.is_waiting:
            other.ended.wait(other.began + HEAD_START_SECONDS - time.monotonic())


def is_stopped() -> bool:
    if (claim := current.get(None)) is None or time.monotonic() - claim.confirmed < CONFIRM_SECONDS:
        return False
    is_wanted = claim.row.exists() and lifecycle.job_of(claim.turn).exists()
    if is_wanted:
        claim.confirmed = time.monotonic()
    if claim.is_waiting:
        connection.close()  # PostgreSQL has few to give, and any number of turns may wait
    return not is_wanted


@contextmanager
def waiting() -> Iterator[None]:
    """While a turn waits for another server, its worker may start another in its place."""
    if claim := current.get(None):
        claim.is_waiting = True
        worker.wake.set()
    try:
        yield
    finally:
        if claim:
            claim.is_waiting = False
