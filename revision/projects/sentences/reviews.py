"""Approving, reopening and assigning sentences, many at a time."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from revision.accounts.models import User
from revision.projects import access, members
from revision.projects.memories import written_memory
from revision.projects.models import Membership, Right, Sentence
from translation.errors import UserError

MOST_AT_ONCE = 500


@transaction.atomic
def approve(member: Membership, seen: Mapping[int, int]) -> int:
    """Approve the sentences that are still at the revisions given in `seen`, and count them."""
    member.require(Right.APPROVE)
    now = _chosen(member, seen).select_for_update().values_list("pk", "revision")
    unchanged = [pk for pk, revision in now if seen[pk] == revision]
    Sentence.objects.filter(pk__in=unchanged).update(state=Sentence.State.APPROVED, approver=member.user)
    written_memory.remember(member.project, unchanged)
    return len(unchanged)


@transaction.atomic
def reopen(member: Membership, sentence_ids: Collection[int]) -> int:
    member.require(Right.APPROVE)
    chosen = _chosen(member, sentence_ids)
    count = chosen.update(state=Sentence.State.OPEN, approver=None)
    written_memory.remember(member.project, list(chosen.values_list("pk", flat=True)))
    return count


def assign(member: Membership, sentence_ids: Collection[int], username: str) -> int:
    """Assign sentences to a member, or with no name to nobody."""
    member.require(Right.WORK)
    assignee: User | None = members.workers_of(member).filter(username=username).first()
    if username and assignee is None:
        raise UserError(_("%(name)s does not work on this project.") % {"name": username})
    return _chosen(member, sentence_ids).update(assignee=assignee)


def act(member: Membership, action: str, seen: Mapping[int, int], assignee: str = "") -> int:
    if action == "assign":
        return assign(member, seen, assignee)
    return approve(member, seen) if action == "approve" else reopen(member, seen)


def _chosen(member: Membership, sentence_ids: Collection[int]) -> QuerySet[Sentence]:
    if len(sentence_ids) > MOST_AT_ONCE:
        raise UserError(_("Choose up to %(limit)s sentences at a time.") % {"limit": MOST_AT_ONCE})
    return access.sentences_of(member.project).filter(pk__in=list(sentence_ids))
