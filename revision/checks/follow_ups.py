"""Asking for a sentence's table or rewrites. The page and the API both do it this way."""

from django.db import transaction
from django.utils.translation import gettext as _

from revision.api import ConflictError
from revision.checks import staleness, wording
from revision.checks.models import CheckedSentence, FollowUp
from revision.engines import catalog
from revision.jobs import lifecycle
from translation.errors import UserError


@transaction.atomic
def request(sentence: CheckedSentence, kind: str) -> FollowUp:
    """Ask for a sentence's table or rewrites.

    Asking again costs nothing, unless there is a problem: then it is a retry.
    """
    if not sentence.is_done or not sentence.analysis or sentence.analysis["verdict"] == "unchecked":
        raise UserError(_("This sentence has not been checked."))
    if kind != FollowUp.Kind.TABLE and sentence.translation:
        raise UserError(_("Rewrites are ranked by the engine, so there are none for a translation of your own."))
    if kind == FollowUp.Kind.CHAT_REWRITES and not catalog.rewriting_chat(sentence.parent.scope):
        raise UserError(_("No chat model is set up to propose rewrites."))
    # A table or rewrites from today's models would contradict an earlier verdict.
    if staleness.is_stale(sentence.parent) and not sentence.follow_ups.filter(kind=kind, result__isnull=False).exists():
        raise ConflictError(wording.STALE)
    follow_up, is_new = sentence.follow_ups.get_or_create(kind=kind)
    if is_new:
        lifecycle.start(follow_up)
    else:
        lifecycle.resume(follow_up)
    return follow_up
