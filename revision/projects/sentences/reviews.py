"""Approving, reopening and assigning sentences, many at a time."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from revision.accounts.models import User
from revision.projects import access, members
from revision.projects.memories import written_memory
from revision.projects.models import (
    Comment,
    Correction,
    Membership,
    Project,
    Review,
    Revision,
    Right,
    Sentence,
    Translation,
)
from revision.projects.sentences.renditions import digest_of, prefetches, rendition
from translation.errors import UserError

MOST_AT_ONCE = 500

# Why a sentence was left as it is.
Reason = Literal["changed", "untranslated", "outdated"]


class Seen(NamedTuple):
    """A sentence as someone had it before them when they decided."""

    revision: int
    digest: str = ""  # of its translations
    last_comment: int | None = None  # the id of the newest that was shown; None stands for all


@transaction.atomic
def approve(member: Membership, seen: Mapping[int, Seen]) -> dict[int, Reason]:
    """Approve the sentences that are as they were seen, and say why each of the others was left.

    An approval resolves the team's comments. A reader's question stays open until it is answered.
    """
    member.require(Right.APPROVE)
    sentences = _locked(member, seen)
    obstacles = {each.pk: _obstacle(member, each, seen[each.pk]) for each in sentences}
    approved = [each for each in sentences if not obstacles[each.pk]]
    Review.objects.bulk_create(
        Review(sentence=each, revision=each.revision, decision=Review.Decision.APPROVED, author=member.user)
        for each in approved
        if each.approver_id != member.user_id
    )
    ids = [each.pk for each in approved]
    Sentence.objects.filter(pk__in=ids).update(state=Sentence.State.APPROVED, approver=member.user)
    _resolve_comments({pk: seen[pk].last_comment for pk in ids})
    written_memory.remember(member.project, ids)
    return {pk: reason for pk in seen if (reason := obstacles.get(pk, "changed"))}


@transaction.atomic
def reopen(member: Membership, seen: Mapping[int, Seen]) -> dict[int, Reason]:
    """Send sentences back to whoever last worked on them. One that has changed since it was seen is left."""
    member.require(Right.APPROVE)
    unchanged = {each.pk: each for each in _locked(member, seen) if is_as_seen(member.project, each, seen[each.pk])}
    closed = {pk: each for pk, each in unchanged.items() if each.state != Sentence.State.OPEN}
    workers = _last_workers(member, closed)
    Review.objects.bulk_create(
        Review(
            sentence=each,
            revision=each.revision,
            decision=Review.Decision.REOPENED,
            author=member.user,
            addressee_id=workers.get(pk),
        )
        for pk, each in closed.items()
    )
    Sentence.objects.filter(pk__in=closed).update(state=Sentence.State.OPEN, approver=None)
    written_memory.remember(member.project, closed)
    return {pk: "changed" for pk in seen if pk not in unchanged}


def assign(member: Membership, sentence_ids: Collection[int], username: str) -> dict[int, Reason]:
    """Assign sentences to a member, or with no name to nobody."""
    member.require(Right.WORK)
    assignee: User | None = members.workers_of(member).filter(username=username).first()
    if username and assignee is None:
        raise UserError(_("%(name)s does not work on this project.") % {"name": username})
    chosen = _chosen(member, sentence_ids)
    chosen.update(assignee=assignee)
    return dict.fromkeys(set(sentence_ids).difference(chosen.values_list("pk", flat=True)), "changed")


def act(member: Membership, action: str, seen: Mapping[int, Seen], assignee: str = "") -> dict[int, Reason]:
    if action == "assign":
        return assign(member, seen, assignee)
    return approve(member, seen) if action == "approve" else reopen(member, seen)


def is_as_seen(project: Project, sentence: Sentence, seen: Seen) -> bool:
    return sentence.revision == seen.revision and seen.digest in ("", digest_of(sentence, project.languages))


def take_back_unseen(project: Project, translations: Sequence[Translation]) -> None:
    """Take back the approval of each sentence that has just got a translation which its reviewer cannot have seen.

    That happens when the project gains a language.
    """
    unseen = [
        each.sentence_id
        for each in translations
        if each.sentence.state == Sentence.State.APPROVED and not rendition(each.sentence, each.language).correction
    ]
    if unseen:
        approved = Sentence.objects.filter(pk__in=unseen, state=Sentence.State.APPROVED)
        approved.update(state=Sentence.State.REVISED, approver=None)
        written_memory.remember(project, unseen)


def _obstacle(member: Membership, sentence: Sentence, seen: Seen) -> Reason | None:
    renditions = [rendition(sentence, language) for language in member.project.languages]
    # With no digest, nothing shows that they have seen a colleague's correction.
    by_others = any(now.correction and now.correction.author_id != member.user_id for now in renditions)
    if not is_as_seen(member.project, sentence, seen) or (by_others and not seen.digest):
        return "changed"
    if any(now.text is None for now in renditions):
        return "untranslated"
    return "outdated" if any(now.is_outdated for now in renditions) else None


def _resolve_comments(last_seen: Mapping[int, int | None]) -> None:
    comments = Comment.objects.filter(sentence__in=last_seen, is_resolved=False, question=None)
    rows = comments.values_list("pk", "sentence")
    shown = [pk for pk, sentence in rows if (last := last_seen[sentence]) is None or pk <= last]
    Comment.objects.filter(pk__in=shown).update(is_resolved=True)


def _last_workers(member: Membership, sentence_ids: Collection[int]) -> dict[int, int]:
    """Find, for each sentence, the colleague who last revised or corrected it and can still revise."""
    colleagues = [each.user_id for each in member.project.members.exclude(pk=member.pk) if Right.REVISE in each.rights]
    work = [
        row
        for rows in (Revision.objects.filter(number__gt=0), Correction.objects.all())
        for row in rows.filter(sentence__in=sentence_ids, author__in=colleagues).values_list(
            "created_at", "sentence", "author"
        )
    ]
    return {sentence: author for _time, sentence, author in sorted(work)}


def _locked(member: Membership, sentence_ids: Collection[int]) -> list[Sentence]:
    chosen = _chosen(member, sentence_ids).select_for_update().order_by("pk")
    return list(chosen.prefetch_related(*prefetches(with_analysis=False)))


def _chosen(member: Membership, sentence_ids: Collection[int]) -> QuerySet[Sentence]:
    if len(sentence_ids) > MOST_AT_ONCE:
        raise UserError(_("Choose up to %(limit)s sentences at a time.") % {"limit": MOST_AT_ONCE})
    return access.sentences_of(member.project).filter(pk__in=list(sentence_ids))
