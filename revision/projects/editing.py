"""Changing a sentence, its translation or its state. Each change names the version that its author saw."""

from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from revision.accounts.models import User
from revision.api import ConflictError
from revision.checks import intake, lifecycle
from revision.checks.models import Check
from revision.projects import access, comments, configuration, members, ranking
from revision.projects.models import Correction, Membership, Question, Right, Sentence
from revision.queue import enqueue
from translation.errors import UserError
from translation.text.scripts import is_spaced

MOST_AT_ONCE = 500


@transaction.atomic
def revise(
    member: Membership, sentence: Sentence, text: str, base: int, suggestion: str = "", restored_from: int | None = None
) -> None:
    member.require(Right.REVISE)
    text = _one_line(text, member.project.source)
    if not text:
        raise UserError(_("A sentence cannot be empty."))
    intake.require_short(text, configuration.setups(member.project).popitem()[1].protector, _("This sentence"))
    _lock(sentence)
    if text == sentence.text:
        return
    if base != sentence.revision:
        raise ConflictError(_("Someone else has changed this sentence meanwhile. Your text has not been saved."))
    sentence.text, sentence.revision = text, base + 1
    sentence.state, sentence.approver = Sentence.State.REVISED, None
    sentence.save()
    sentence.revisions.create(
        number=sentence.revision, text=text, author=member.user, suggestion=suggestion, restored_from=restored_from
    )
    ranking.rerank(member.project, [sentence.pk])
    comments.answer(Question.objects.filter(comment__sentence=sentence), Question.Answer.REVISED)
    transaction.on_commit(lambda: enqueue("revision.projects.tasks.analyse_revised", sentence.pk))


def restore(member: Membership, sentence: Sentence, number: int, base: int) -> None:
    """As a new revision, so the history stays whole."""
    member.require(Right.REVISE)
    revise(member, sentence, get_object_or_404(sentence.revisions, number=number).text, base, restored_from=number)


@transaction.atomic
def correct(member: Membership, sentence: Sentence, language: str, text: str, base: int, replaces: int | None) -> None:
    """`replaces` is the id of the latest correction that its author saw, if there was one."""
    member.require(Right.WORK)
    configuration.require_language(member.project, language)
    text = _one_line(text, language)
    if len(text) > intake.MAX_TRANSLATION:
        raise UserError(_("A translation can have up to %(limit)s characters.") % {"limit": intake.MAX_TRANSLATION})
    _lock(sentence)
    latest = sentence.corrections.filter(language=language, is_latest=True)
    earlier = latest.first() or Correction(revision=sentence.revision)
    if (earlier.text, earlier.revision) == (text, sentence.revision):
        return
    if base != sentence.revision or replaces != earlier.pk:
        raise ConflictError(_("Someone else has changed this sentence meanwhile. Your text has not been saved."))
    latest.update(is_latest=False)
    sentence.corrections.create(language=language, revision=base, text=text, author=member.user)
    sentence.row.filter(state=Sentence.State.APPROVED).update(state=Sentence.State.REVISED, approver=None)
    ranking.rerank(member.project, [sentence.pk])
    if text:
        asked = Question.objects.filter(comment__sentence=sentence, language=language)
        comments.answer(asked, Question.Answer.CORRECTED)


@transaction.atomic
def approve(member: Membership, seen: Mapping[int, int]) -> int:
    """`seen` gives each sentence's revision. Returns how many were approved: one that has changed since is not."""
    member.require(Right.APPROVE)
    now = _chosen(member, seen).select_for_update().values_list("pk", "revision")
    unchanged = Sentence.objects.filter(pk__in=[pk for pk, revision in now if seen[pk] == revision])
    return unchanged.update(state=Sentence.State.APPROVED, approver=member.user)


def reopen(member: Membership, sentence_ids: Collection[int]) -> int:
    member.require(Right.APPROVE)
    return _chosen(member, sentence_ids).update(state=Sentence.State.OPEN, approver=None)


def assign(member: Membership, sentence_ids: Collection[int], username: str) -> int:
    """No name takes the assignment away."""
    member.require(Right.WORK)
    assignee: User | None = members.workers_of(member).filter(username=username).first()
    if username and assignee is None:
        raise UserError(_("%(name)s does not work on this project.") % {"name": username})
    return _chosen(member, sentence_ids).update(assignee=assignee)


def act(member: Membership, action: str, seen: Mapping[int, int], assignee: str = "") -> int:
    if action == "assign":
        return assign(member, seen, assignee)
    return approve(member, seen) if action == "approve" else reopen(member, seen)


def try_wording(member: Membership, sentence: Sentence, text: str, language: str) -> Check:
    """A check with the project's settings, which saves nothing. It has the underlines, the table and rewrites."""
    member.require(Right.REVISE)
    configuration.require_language(member.project, language)
    setups = configuration.setups(member.project)
    digest = configuration.digests(setups)[language]
    fresh = sentence.translations.filter(language=language, revision=sentence.revision, setup=digest).first()
    known = fresh.analysis if fresh and text == sentence.text else None
    return lifecycle.submit_unit(member.user, text, setups[language], sentence.document.scope, known)


def _chosen(member: Membership, sentence_ids: Collection[int]) -> QuerySet[Sentence]:
    if len(sentence_ids) > MOST_AT_ONCE:
        raise UserError(_("Choose up to %(limit)s sentences at a time.") % {"limit": MOST_AT_ONCE})
    return access.sentences_of(member.project).filter(pk__in=list(sentence_ids))


def _lock(sentence: Sentence) -> None:
    fields = ["text", "revision", "state", "rank", "is_flagged", "assignee", "approver"]
    sentence.refresh_from_db(fields=fields, from_queryset=Sentence.objects.select_for_update())


def _one_line(text: str, language: str) -> str:
    """A line break would change the layout of the file that the sentence goes back into."""
    return (" " if is_spaced(language) else "").join(filter(None, map(str.strip, text.splitlines())))
