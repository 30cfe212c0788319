"""Claiming a turn, taking it, and what a job's work may do during it."""

import logging
import time
import uuid
from collections import Counter
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from threading import Event
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError, InterfaceError, OperationalError, close_old_connections, transaction
from django.db.models import Min, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from revision.jobs import lifecycle, presence
from revision.jobs.faults import FaultError, ReleasedError
from revision.jobs.models import Chore, Job, Turn
from translation.engines.base import EngineError

logger = logging.getLogger(__name__)

TURNS_A_PERSON = 2  # at once, in one worker and queue: so a long job holds up not even its owner's next
RETRY_SECONDS = 1


@dataclass(eq=False)
class Claim:
    """A turn that this process holds."""

    turn: Turn
    began: float = field(default_factory=time.monotonic)
    confirmed: float = field(default_factory=time.monotonic)  # when it was last known to be wanted
    is_waiting: bool = False  # for another server, and so using no processor
    ended: Event = field(default_factory=Event)

    @property
    def row(self) -> QuerySet[Turn]:
        return Turn.objects.filter(claim=self.turn.claim)


current: ContextVar[Claim] = ContextVar("claim")
_last_served: dict[str, float] = {}


def claim_next(queue: str) -> Claim | None:
    """Claims the oldest turn of the person whom this worker has not served for longest."""
    free = Turn.objects.filter(Q(failures=0) | Q(due_at__lte=timezone.now()), queue=queue, worker="")
    held = list(Turn.objects.filter(queue=queue, worker=presence.NAME))
    for turn in held:
        free = free.exclude(kind=turn.kind, key=turn.key)  # the other parts of a job are for other workers
        if turn.was_interrupted:
            free = free.exclude(was_interrupted=True)  # so that one that kills workers takes no other with it twice
    counts = Counter(turn.person for turn in held)
    free = free.exclude(person__in=[person for person, count in counts.items() if count >= TURNS_A_PERSON])
    while people := dict(free.values_list("person").annotate(Min("due_at"))):
        person = min(people, key=lambda person: (_last_served.get(person, 0), people[person]))
        _last_served[person] = time.monotonic()
        if claimed := claim(free.filter(person=person)):
            return claimed
    return None


@transaction.atomic
def claim(turns: QuerySet[Turn]) -> Claim | None:
    """Claims the oldest of these that is free. Of several workers that try at once, only one gets it."""
    if (turn := turns.filter(worker="").order_by("due_at").first()) is None:
        return None
    turn.claim = uuid.uuid4()
    lifecycle.job_of(turn).filter(state=Job.State.QUEUED).update(state=Job.State.RUNNING, advanced_at=timezone.now())
    unchanged = Turn.objects.filter(pk=turn.pk, worker="", due_at=turn.due_at)
    return Claim(turn) if unchanged.update(worker=presence.NAME, claim=turn.claim) else None


def take(claim: Claim) -> None:
    """Does one turn's work and notes what came of it. Whatever goes wrong becomes the job's fault."""
    token = current.set(claim)
    try:
        if (job := _insist(lifecycle.job_of(claim.turn).first)) is None:
            raise ReleasedError
        _insist(_work_on(job))
    except ReleasedError:
        _insist(claim.row.delete)
    finally:
        current.reset(token)
        claim.ended.set()


def take_here(job: Job) -> None:
    """Takes a job's next turn in this process, for a command that must work without a worker."""
    if claimed := claim(job.turns):
        take(claimed)
    else:
        time.sleep(0.05)  # a running server's worker has it
        lifecycle.recover()
    job.refresh_from_db()


@transaction.atomic
def record(job: Job, **changes: Any) -> None:
    """Saves progress in the job's row. Call it in any transaction that publishes results, to undo them if void."""
    if not (job.row.update(advanced_at=timezone.now(), **changes) and current.get().row.exists()):
        raise ReleasedError


def part() -> Any:
    """This turn's share of the job, or None until the job has been divided."""
    return current.get().turn.part


@transaction.atomic
def divide(job: Job, own: object, *others: object) -> None:
    """Narrows this turn to one part, and queues a turn for each other. The job is done when all of them are."""
    record(job)
    current.get().row.update(part=own)
    for other in others:
        lifecycle.add_turn(job, other)


def do_chore(chore: Chore) -> bool:
    import_string(chore.function)()
    return True


def _work_on(job: Job) -> Callable[[], None]:
    """Returns the write that ends the turn."""
    try:
        return partial(_end, job, import_string(job.WORK)(job))
    except ReleasedError:
        raise
    except (EngineError, FaultError) as error:
        return partial(_fail, job, error.fault, str(error))
    except (OperationalError, OSError) as error:
        logger.warning("A %s could not be saved: %s", job._meta.label, error)
        return partial(_fail, job, "storage")
    except Exception as error:
        # Reading or storing anything fails if what it belongs to has just been deleted.
        if not isinstance(error, IntegrityError | ObjectDoesNotExist) or _insist(job.row.exists):
            logger.exception("A %s failed", job._meta.label)
        return partial(_fail, job, "internal")


@transaction.atomic
def _end(job: Job, is_done: bool) -> None:
    record(job)
    held = current.get().row
    if not is_done:
        lifecycle.release(held, due_at=timezone.now(), was_interrupted=False, failures=0)
        return
    held.delete()
    if job.turns.exists():
        return
    if job.IS_KEPT:
        job.row.update(state=Job.State.DONE)
    else:
        job.row.delete()


@transaction.atomic
def _fail(job: Job, fault: str, detail: str = "") -> None:
    record(job)
    claim = current.get()
    if pauses := job.RETRY_AFTER[claim.turn.failures :]:
        due_at = timezone.now() + timedelta(seconds=pauses[0])
        lifecycle.release(claim.row, due_at=due_at, failures=claim.turn.failures + 1)
    else:
        lifecycle.fail(job.row, fault, detail)


def _insist(query: Callable[[], Any]) -> Any:
    """Repeats it until the database answers. A live worker that gave up here would hold its turn for ever."""
    while True:
        try:
            return query()
        except (OperationalError, InterfaceError):
            close_old_connections()
            time.sleep(RETRY_SECONDS)
