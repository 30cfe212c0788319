"""Answering a program that sends its whole text after each pause. Only the sentences that are new cost any work."""

import hashlib
import time
from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta
from threading import BoundedSemaphore
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from detection.analysis import VERSION
from revision.accounts.models import User
from revision.checks import intake
from revision.checks.detectors import signature_for
from revision.checks.setup import Setup
from revision.clients.models import Backlog, SentSentence
from revision.clients.remarks import Remark, remark_on_length, remarks_on
from revision.jobs import lifecycle
from revision.jobs.faults import Problem
from translation.engines.guidance import Context
from translation.text.message import Sentence, find_sentences

KEPT_FOR = timedelta(days=1)
SHORT_WAIT, LONG_WAIT, LOOK_SECONDS = 0.8, 10.0, 0.025
# The web server has few threads, and pages need some. Any further request waits only briefly.
_long_waits = BoundedSemaphore(4)


class Result(NamedTuple):
    sentence: Sentence
    remarks: list[Remark]
    lacks_rewrites: bool = False  # they are still being looked for


class Answer(NamedTuple):
    results: list[Result]
    problem: Problem | None  # why some sentences have no verdict yet


def check(owner: User, text: str, setup: Setup) -> Answer:
    """Wait for the verdicts of the new sentences, and return the remarks on all of them.

    Rewrites take longer. After an edit they are waited for only briefly, and the rest come with the next answer.
    """
    began = time.monotonic()
    sentences = find_sentences(text, setup.protector, setup.source)
    too_long = {each.text: remark for each in sentences if (remark := remark_on_length(each.text, setup.protector))}
    texts = [each.text for each in sentences]
    contexts = {
        each: context
        for each, context in zip(texts, Context.along(texts), strict=True)
        if each not in too_long and intake.can_check(each, setup.source, setup.protector)
    }
    signature = _digest(f"{VERSION} {setup.engine} {signature_for(setup).digest()}")
    rows = owner.sent_sentences.filter(signature=signature, digest__in=list(map(_digest, contexts)))
    problem = None
    if rows.filter(rewrites__isnull=False).count() < len(contexts):
        is_edit = 0 < rows.count() < len(contexts)
        backlogs = _enqueue(owner, setup, signature, contexts, rows)
        may_wait = _long_waits.acquire(blocking=False)
        try:
            longest = LONG_WAIT if may_wait else SHORT_WAIT
            problem = _wait(backlogs, rows, began + longest, began + (SHORT_WAIT if is_edit else longest))
        finally:
            if may_wait:
                _long_waits.release()
    judged = {row.text: row for row in rows.filter(analysis__isnull=False)}
    dismissed = set(owner.dismissals.values_list("digest", flat=True))
    results = []
    for sentence in sentences:
        if (row := judged.get(sentence.text)) and row.analysis:
            remarks = remarks_on(row.analysis, setup, row.rewrites or (), dismissed)
            results.append(Result(sentence, remarks, row.rewrites is None))
        else:
            results.append(Result(sentence, [too_long[sentence.text]] if sentence.text in too_long else []))
    return Answer(results, (problem or Problem("stalled")) if len(judged) < len(contexts) else None)


def wake(backlog: Backlog) -> None:
    """Start a backlog's work, unless it is under way."""
    with transaction.atomic():
        if backlog.row.exclude(state__in=Backlog.ACTIVE).update(state=Backlog.State.QUEUED):
            lifecycle.start(backlog)


def forget(owner: User) -> None:
    owner.client_backlogs.all().delete()
    owner.sent_sentences.all().delete()


def expire() -> None:
    too_old = timezone.now() - KEPT_FOR
    SentSentence.objects.filter(asked_at__lt=too_old).delete()
    Backlog.objects.filter(advanced_at__lt=too_old).delete()


@transaction.atomic
def _enqueue(
    owner: User, setup: Setup, signature: str, contexts: dict[str, Context], rows: QuerySet[SentSentence]
) -> list[Backlog]:
    now, known = timezone.now(), set(rows.values_list("text", flat=True))
    rows.filter(rewrites__isnull=True).update(asked_at=now)
    new = [
        SentSentence(owner=owner, signature=signature, digest=_digest(text), text=text, context=context, asked_at=now)
        for text, context in contexts.items()
        if text not in known
    ]
    SentSentence.objects.bulk_create(new, ignore_conflicts=True)
    backlogs = [
        owner.client_backlogs.get_or_create(signature=signature, kind=kind, defaults={"setup": asdict(setup)})[0]
        for kind in (Backlog.Kind.VERDICTS, Backlog.Kind.REWRITES)
    ]
    for backlog in backlogs:
        if (backlog.unfinished & rows).exists():
            wake(backlog)
    return backlogs


def _wait(backlogs: Sequence[Backlog], rows: QuerySet[SentSentence], *deadlines: float) -> Problem | None:
    """Wait for each backlog in turn to finish these rows, and return whatever keeps one from doing so."""
    for backlog, deadline in zip(backlogs, deadlines, strict=True):
        while (backlog.unfinished & rows).exists():
            if (state := backlog.row.defer("setup").first()) is None:  # its owner has just deleted their checks
                return Problem("cancelled")
            problem = lifecycle.problem_of(state)
            if (problem and problem.code != "stalled") or time.monotonic() > deadline:
                return problem
            if not state.is_active:  # it ended just as these were added
                wake(backlog)
            time.sleep(LOOK_SECONDS)
    return None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
