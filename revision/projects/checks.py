"""Submitting, following, stopping and forgetting checks: what the page and the API both do."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from revision.accounts.models import User
from revision.engines import catalog
from revision.engines.faults import EXPLANATIONS
from revision.engines.models import StoredTranslation, Worker
from revision.projects import intake, resources
from revision.projects.models import Check, CheckedSentence
from revision.queue import enqueue
from translation.errors import UserError

STALL = timedelta(seconds=20)
ACTIVE = (Check.State.QUEUED, Check.State.RUNNING)


@dataclass(frozen=True)
class Problem:
    code: str
    detail: str = ""

    @property
    def message(self) -> str:
        return str(EXPLANATIONS[self.code])


def submit(
    owner: User,
    text: str,
    *,
    translation: str = "",
    engine: str = "",
    target: str = "",
    measure: str = "",
    threshold: float | None = None,
    terms: Sequence[str] | None = None,
    comparison: UUID | None = None,
) -> Check:
    terms = owner.terms if terms is None else terms
    threshold = settings.ORIKAESHI_THRESHOLD if threshold is None else threshold
    intake.require_threshold(threshold)
    sentences = intake.sentences_of_message(text, terms, translation)
    choice = catalog.find(engine)
    target = target or next(iter(choice.targets), "en")
    if target not in choice.targets:
        raise UserError(
            _("%(engine)s does not translate Japanese to “%(target)s” and back.")
            % {"engine": choice.label, "target": target}
        )
    with transaction.atomic():
        check = Check.objects.create(
            owner=owner,
            text=text,
            translation=translation.strip(),
            engine=choice.name,
            target=target,
            measure=measure or resources.MEASURES[0],
            threshold=threshold,
            terms=list(terms),
            comparison=comparison,
        )
        CheckedSentence.objects.bulk_create(
            CheckedSentence(
                parent=check, position=position, text=sentence.text, translation=own, pieces=sentence.pieces
            )
            for position, (sentence, own) in enumerate(sentences)
        )
        transaction.on_commit(lambda: queue(check.pk))
    return check


def queue(check_id: UUID) -> None:
    if not enqueue("revision.projects.tasks.advance_check", check_id):
        fail(Check.objects.filter(pk=check_id), "broker")


def fail(checks: QuerySet[Check], fault: str, detail: str = "") -> None:
    checks.filter(state__in=ACTIVE).update(state=Check.State.FAILED, fault=fault, fault_detail=detail, worker="")


def cancel(owner: User, check_id: UUID) -> None:
    fail(owner.checks.filter(pk=check_id), "cancelled")


def retry(check: Check) -> None:
    """Go on from the sentences that are done. A check that a live worker holds is left to it."""
    problem_of(check)
    waiting = Check.objects.filter(pk=check.pk, state__in=(Check.State.QUEUED, Check.State.FAILED))
    if waiting.update(state=Check.State.QUEUED, fault="", fault_detail="", advanced_at=timezone.now()):
        queue(check.pk)
    check.refresh_from_db()


def problem_of(check: Check) -> Problem | None:
    """Why it is not advancing. One whose worker has died is marked as failed here, so none runs for ever."""
    if check.is_active:
        if check.state == Check.State.RUNNING and not Worker.objects.alive().filter(name=check.worker).exists():
            fail(Check.objects.filter(pk=check.pk, worker=check.worker), "interrupted")
            check.refresh_from_db()
        else:
            return problem_of_waiting(check.advanced_at)
    return Problem(check.fault, check.fault_detail) if check.state == Check.State.FAILED else None


def problem_of_waiting(since: datetime) -> Problem | None:
    if not Worker.objects.alive().exists():
        return Problem("worker")
    return Problem("stalled") if timezone.now() - since > STALL else None


@transaction.atomic
def forget(owner: User) -> None:
    for kept in (owner.checks, owner.dismissals, owner.accepted_rewrites):
        kept.all().delete()
    StoredTranslation.objects.filter(owner=owner).delete()


def expire() -> None:
    too_old = timezone.now() - timedelta(days=settings.ORIKAESHI_KEEP_DAYS)
    Check.objects.filter(created_at__lt=too_old).delete()
    StoredTranslation.objects.filter(created_at__lt=too_old).delete()
