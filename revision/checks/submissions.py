"""Submitting, stopping and forgetting checks: what the page and the API both do."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from detection.analysis import Analysis
from detection.measures.names import DEFAULT_MEASURE
from detection.measures.registry import MEASURES
from revision import hooks
from revision.accounts.models import User
from revision.checks import intake
from revision.checks.models import Check, CheckedSentence, FollowUp, SecondOpinion
from revision.checks.presentation import ShownSentence
from revision.checks.setup import Setup
from revision.engines import catalog
from revision.engines.models import Scope, StoredTranslation
from revision.erasure import empty_database_log
from revision.jobs import lifecycle
from translation.engines.guidance import NO_CONTEXT, Context
from translation.text.message import Sentence
from translation.text.spans import Span


def submit(
    owner: User,
    text: str,
    *,
    translation: str = "",
    engine: str = "",
    source: str = "",
    target: str = "",
    measure: str = "",
    threshold: float | None = None,
    terms: Sequence[str] | None = None,
    project: int | None = None,
    comparison: UUID | None = None,
) -> Check:
    """Start a check. The glossary of a `project` is used together with the writer's own terms, and comes first."""
    terms = owner.terms if terms is None else terms
    threshold = settings.ORIKAESHI_THRESHOLD if threshold is None else threshold
    intake.require_threshold(threshold)
    intake.require_terms(terms)
    choice = catalog.find(engine)
    source, target = choice.require_route(source, target)
    glossary = hooks.glossary_for_check(owner, project, choice, source, target) if project else {}
    glossary = dict.fromkeys(terms, "") | glossary
    setup = Setup(source, target, choice.name, measure or DEFAULT_MEASURE, threshold, glossary)
    if MEASURES[setup.measure].asks_chat:
        catalog.require_judging_chat()
    sentences = intake.sentences_of_message(text, source, target, setup.protector, translation)
    check = Check(owner=owner, text=text, translation=translation.strip(), comparison=comparison)
    return _create(check, setup, sentences, Context.along([sentence.text for sentence, _ in sentences]))


def submit_unit(
    owner: User, text: str, setup: Setup, scope: Scope, known: Analysis | None = None, context: Context = NO_CONTEXT
) -> Check:
    """Check a text that is judged as one, and whose translations belong to the scope.

    A `known` result needs no worker.
    """
    intake.require_checkable([text], setup.source, setup.protector)
    check = Check(owner=owner, text=text, scope=scope)
    return _create(check, setup, [(Sentence(text, (Span(0, len(text)),)), "")], [context], known)


@transaction.atomic
def translate_readings(sentence: ShownSentence) -> None:
    """Give a worker a sentence whose result was `known`, so that it gains the translations that only a check has."""
    if sentence.lacks_translated_readings:
        lifecycle.start(sentence.check)
        sentence.check.sentences.filter(pk=sentence.row.pk).update(is_done=False)


def cancel(owner: User, check_id: UUID) -> None:
    """Stops the check, and any table or rewrites that were asked of it."""
    lifecycle.stop(owner.checks.filter(pk=check_id))
    lifecycle.stop(FollowUp.objects.filter(sentence__parent=check_id, sentence__parent__owner=owner))
    lifecycle.stop(SecondOpinion.objects.filter(parent=check_id, parent__owner=owner))


@transaction.atomic
def forget(owner: User) -> None:
    for kept in (owner.checks.all(), owner.dismissals.all(), owner.accepted_rewrites.filter(scope=None)):
        kept.delete()
    StoredTranslation.objects.filter(owner=owner).delete()
    hooks.forget_sent_text(owner)
    transaction.on_commit(empty_database_log)


def expire() -> None:
    too_old = timezone.now() - timedelta(days=settings.ORIKAESHI_KEEP_DAYS)
    Check.objects.filter(created_at__lt=too_old).delete()
    StoredTranslation.objects.filter(scope=None, created_at__lt=too_old).delete()


@transaction.atomic
def _create(
    check: Check,
    setup: Setup,
    sentences: Sequence[tuple[Sentence, str]],
    contexts: Sequence[Context],
    known: Analysis | None = None,
) -> Check:
    check.setup = setup
    check.save()
    CheckedSentence.objects.bulk_create(
        CheckedSentence(
            parent=check,
            position=position,
            text=sentence.text,
            translation=own,
            before=contexts[position].before,
            after=contexts[position].after,
            pieces=sentence.pieces,
            analysis=known,
            is_done=known is not None,
        )
        for position, (sentence, own) in enumerate(sentences)
    )
    if known is None:
        lifecycle.start(check)
    return check
