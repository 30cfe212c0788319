"""Starting, stopping and recovering jobs, and saying why one is not advancing.

Whatever changes both a job and its turns writes the job's row first, which makes any other such change wait.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from revision.jobs.faults import Problem
from revision.jobs.models import Chore, Job, Turn, Worker
from revision.jobs.queues import BULK, CHECKS, wake_a_worker
from translation.engines.complaints import in_language

PATIENCE = {CHECKS: timedelta(seconds=20), BULK: timedelta(minutes=10)}


def start(job: Job, **changes: Any) -> None:
    """Queues a saved job, with these changes to its fields. A turn that is under way becomes void."""
    _restate(job, Job.State.QUEUED, **changes)


@transaction.atomic
def resume(job: Job) -> None:
    """Lets a job that has failed or been stopped go on from what is done."""
    if job.row.filter(state=Job.State.FAILED).update(state=Job.State.QUEUED):
        start(job)
    job.refresh_from_db()


def abandon(job: Job, **changes: Any) -> None:
    """Stops a job whose work is no longer wanted, and leaves no fault to report."""
    _restate(job, Job.State.DONE, **changes)


def stop(jobs: QuerySet[Any]) -> None:
    fail(jobs.filter(state__in=Job.ACTIVE), "cancelled")


@transaction.atomic
def fail(jobs: QuerySet[Any], fault: str, detail: str = "") -> None:
    for job in list(jobs.select_for_update(of=["self"], no_key=True).only("pk")):
        _restate(job, Job.State.FAILED, fault=fault, fault_detail=detail)


def do_later(function: Callable[[], object]) -> None:
    start(Chore.objects.create(function=f"{function.__module__}.{function.__name__}"))


def problem_of(job: Job) -> Problem | None:
    if not job.is_active:
        detail = in_language(job.fault_detail, gettext)
        return Problem(job.fault, detail) if job.state == Job.State.FAILED else None
    if not Worker.objects.alive(job.QUEUE).exists():
        return Problem("worker")
    return Problem("stalled") if timezone.now() - job.advanced_at > PATIENCE[job.QUEUE] else None


def add_turn(job: Job, part: object = None) -> None:
    person = str(job.person or "")
    Turn.objects.create(kind=job._meta.label, key=str(job.pk), part=part, queue=job.QUEUE, person=person)
    transaction.on_commit(partial(wake_a_worker, job.QUEUE))


def job_of(turn: Turn) -> QuerySet[Any]:
    return apps.get_model(turn.kind)._default_manager.filter(pk=turn.key)


def release(turns: QuerySet[Turn], **changes: Any) -> int:
    """Puts turns back for any worker to take. Whatever the one that held them goes on to do is void."""
    return turns.update(worker="", claim=None, **changes)


def recover() -> None:
    """Takes turns back from workers that have died. Any number of workers may do this at once."""
    for turn in Turn.objects.exclude(worker="").exclude(worker__in=Worker.objects.alive().values("name")):
        orphan = Turn.objects.filter(claim=turn.claim)
        # It is tried once more, and no oftener, since it may be what kills workers.
        if not release(orphan.filter(was_interrupted=False), was_interrupted=True):
            with transaction.atomic():
                if job_of(turn).update(advanced_at=timezone.now()) and orphan.exists():
                    fail(job_of(turn), "interrupted")
                orphan.delete()


def requeue() -> None:
    """Gives a turn to each active job that has none, as is so after an upgrade or a restore."""
    for kind in (model for model in apps.get_models() if issubclass(model, Job)):
        active = kind._default_manager.filter(state__in=Job.ACTIVE)
        queued = set(Turn.objects.filter(kind=kind._meta.label).values_list("key", flat=True))
        for key in [key for key in active.values_list("pk", flat=True) if str(key) not in queued]:
            with transaction.atomic():
                job = active.filter(pk=key).select_for_update(no_key=True).first()
                if job and not job.turns.exists():
                    add_turn(job)


@transaction.atomic
def _restate(job: Job, state: str, **changes: Any) -> None:
    changes = {"state": state, "fault": "", "fault_detail": "", "advanced_at": timezone.now(), **changes}
    if job.row.update(**changes):
        vars(job).update(changes)
        job.turns.delete()
        if job.is_active:
            add_turn(job)
