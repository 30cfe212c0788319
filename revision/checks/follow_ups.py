"""Asking for a sentence's table or rewrites. The page and the API both do it this way."""

from django.utils import timezone
from django.utils.translation import gettext as _

from revision.api import ConflictError
from revision.checks import staleness, wording
from revision.checks.models import CheckedSentence, FollowUp
from revision.engines import catalog
from revision.engines.jobs import Problem, problem_of_waiting
from revision.queue import enqueue
from translation.errors import UserError


def request(sentence: CheckedSentence, kind: str) -> FollowUp:
    """Asking again costs nothing, unless there is a problem: then it is a retry."""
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
    if is_new or problem_of(follow_up):
        row = FollowUp.objects.filter(pk=follow_up.pk)
        row.update(is_pending=True, fault="", fault_detail="", requested_at=timezone.now())
        if not enqueue("revision.checks.tasks.follow_up", follow_up.pk):
            row.update(is_pending=False, fault="broker")
        follow_up.refresh_from_db()
    return follow_up


def problem_of(follow_up: FollowUp) -> Problem | None:
    if follow_up.is_pending:
        return problem_of_waiting(follow_up.requested_at)
    return Problem(follow_up.fault, follow_up.fault_detail) if follow_up.fault else None
