"""A worker's side of the text that programs send. What was asked for last goes first, since the rest may be gone."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from detection.inquiry import Unit
from detection.verdicts import UNDERLINED
from revision.checks.accepted_rewrites import to_offer_again
from revision.checks.analyses import CHARACTERS_A_TURN, SENTENCES_A_TURN
from revision.checks.detectors import build_rewriter, detector_for, translator_for
from revision.checks.setup import Setup
from revision.clients import preferences, sent_text
from revision.clients.models import Backlog, SentSentence
from revision.engines import catalog
from revision.jobs import turns
from translation.engines.guidance import Context
from translation.engines.store import MemoryStore

# A sentence that was left out of the requests of this long has probably been typed over.
SUPERSEDED_AFTER = timedelta(seconds=30)
GIVEN_UP_AFTER = timedelta(minutes=10)


def work_on(backlog: Backlog) -> bool:
    if rows := list(_wanted(backlog)[:SENTENCES_A_TURN]):
        if backlog.kind == Backlog.Kind.VERDICTS:
            _judge(backlog, _first_few(rows))
        else:
            _rewrite(backlog, rows[0])
    return not _wanted(backlog).exists()


def _wanted(backlog: Backlog) -> QuerySet[SentSentence]:
    now = timezone.now()
    latest = backlog.owner.sent_sentences.aggregate(at=Max("asked_at"))["at"] or now
    since = max(latest - SUPERSEDED_AFTER, now - GIVEN_UP_AFTER)
    return backlog.unfinished.filter(asked_at__gte=since).order_by("-asked_at", "pk")


def _first_few(rows: Sequence[SentSentence]) -> list[SentSentence]:
    """Take a turn's worth from one request, so that a sentence which the engine refuses fails no later text."""
    taken: list[SentSentence] = []
    for row in rows:
        if row.asked_at == rows[0].asked_at and sum(len(each.text) for each in taken) < CHARACTERS_A_TURN:
            taken.append(row)
    return taken


def _judge(backlog: Backlog, rows: Sequence[SentSentence]) -> None:
    setup = Setup(**backlog.setup)
    detector = detector_for(setup, translator_for(setup, MemoryStore(), None))
    analyses = list(detector.analyze([Unit(row.text, "", Context(*row.context)) for row in rows]))
    # One sentence's rewrites take dozens of translations, which nobody has asked to pay for.
    may_rewrite = not preferences.is_outside(catalog.find(setup.engine))
    with transaction.atomic():
        turns.record(backlog)
        for row, analysis in zip(rows, analyses, strict=True):
            settled: dict[str, list[object]] = (
                {} if may_rewrite and analysis["verdict"] in UNDERLINED else {"rewrites": []}
            )
            SentSentence.objects.filter(pk=row.pk).update(analysis=analysis, **settled)
        rewrites = backlog.owner.client_backlogs.get(signature=backlog.signature, kind=Backlog.Kind.REWRITES)
        if _wanted(rewrites).exists():
            sent_text.wake(rewrites)


def _rewrite(backlog: Backlog, row: SentSentence) -> None:
    setup = Setup(**backlog.setup)
    translator = translator_for(setup, MemoryStore(), None).within(Context(*row.context))
    accepted = to_offer_again(backlog.owner)
    rewriter = build_rewriter(detector_for(setup, translator), translator, target=setup.target, accepted=accepted)
    assert row.analysis is not None
    [rewrites] = rewriter.suggest([row.analysis])
    with transaction.atomic():
        turns.record(backlog)
        SentSentence.objects.filter(pk=row.pk).update(rewrites=rewrites)
