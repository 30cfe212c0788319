"""Asking for a sentence's table or rewrites. The page and the API both do it this way."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from revision.api import ConflictError
from revision.checks import staleness, wording
from revision.checks.models import CheckedSentence, FollowUp
from revision.engines import catalog
from revision.jobs import lifecycle
from translation.errors import UserError
from translation.text.spans import Span

WHOLE = Span(0, 0)


def selection_in(sentence: CheckedSentence, start: int | None, end: int | None) -> Span:
    """Return the words that a writer selected, or `WHOLE` if that is nothing in particular or everything."""
    span = Span(start or 0, len(sentence.text) if end is None else end)
    if not 0 <= span.start < span.end <= len(sentence.text):
        raise UserError(_("The selected words are not in this sentence."))
    is_whole = not any(map(str.isalnum, sentence.text[: span.start] + sentence.text[span.end :]))
    return WHOLE if is_whole else span


def asked(sentence: CheckedSentence, kind: str, selection: Span = WHOLE) -> QuerySet[FollowUp]:
    return sentence.follow_ups.filter(kind=kind, start=selection.start, end=selection.end)


@transaction.atomic
def request(sentence: CheckedSentence, kind: str, selection: Span = WHOLE) -> FollowUp:
    """Ask for a sentence's table, or for rewrites of it or of some of its words.

    Asking again costs nothing, unless there is a problem: then it is a retry.
    """
    if not sentence.is_done or not sentence.analysis or sentence.analysis["verdict"] == "unchecked":
        raise UserError(_("This sentence has not been checked."))
    if kind != FollowUp.Kind.TABLE and sentence.translation:
        raise UserError(_("Rewrites are ranked by the engine, so there are none for a translation of your own."))
    if kind == FollowUp.Kind.CHAT_REWRITES and not catalog.rewriting_chat(sentence.parent.scope):
        raise UserError(_("No chat model is set up to propose rewrites."))
    # A table or rewrites from today's models would contradict an earlier verdict.
    if (
        staleness.is_stale(sentence.parent)
        and not asked(sentence, kind, selection).filter(result__isnull=False).exists()
    ):
        raise ConflictError(wording.STALE)
    follow_up, is_new = sentence.follow_ups.get_or_create(kind=kind, start=selection.start, end=selection.end)
    if is_new:
        lifecycle.start(follow_up)
    else:
        lifecycle.resume(follow_up)
    return follow_up
