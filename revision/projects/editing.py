"""Changing a sentence or its translation. Each change names the version that its author saw."""

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from revision.api import ConflictError
from revision.checks import accepting, intake, submissions
from revision.checks.models import Check
from revision.jobs import lifecycle
from revision.projects import comments, configuration, matching, ranking, remembering, tagging
from revision.projects.models import Correction, Membership, Question, Reanalysis, Right, Sentence, Translation
from translation.errors import UserError
from translation.markup import chips
from translation.markup.rewording import carried


@transaction.atomic
def revise(
    member: Membership, sentence: Sentence, text: str, base: int, suggestion: str = "", restored_from: int | None = None
) -> None:
    """The text has the sentence's chips. A rewrite, which names its `suggestion`, may be plain and then keeps them."""
    member.require(Right.REVISE)
    text = tagging.one_line(text, member.project.source)
    if suggestion and sentence.tagged and not chips.chips_in(text):
        text = carried(sentence.tagged, text)
    text, tagged = tagging.checked(text, sentence.codes)
    intake.require_short(text, configuration.setups(member.project).popitem()[1].protector, _("This sentence"))
    _lock(sentence)
    if (text, tagged) == (sentence.text, sentence.tagged):
        return
    if base != sentence.revision:
        raise ConflictError(_("Someone else has changed this sentence meanwhile. Your text has not been saved."))
    sentence.text, sentence.tagged, sentence.revision = text, tagged, base + 1
    sentence.state, sentence.approver = Sentence.State.REVISED, None
    sentence.save()
    sentence.revisions.create(
        number=sentence.revision,
        text=text,
        tagged=tagged,
        author=member.user,
        suggestion=suggestion,
        restored_from=restored_from,
    )
    ranking.rerank(member.project, [sentence.pk])
    comments.answer(Question.objects.filter(comment__sentence=sentence), Question.Answer.REVISED)
    _analyse_soon(member, sentence)


@transaction.atomic
def revise_and_accept(member: Membership, sentence: Sentence, text: str, base: int, suggestion: str = "") -> None:
    """For the API, where saving a rewrite is the only sign that it was taken. The page notes the click."""
    member.require(Right.REVISE)
    _lock(sentence)
    earlier = sentence.text
    revise(member, sentence, text, base, suggestion)
    if suggestion and sentence.text != earlier:
        accepting.accept_wording(member.user, sentence.document.scope, sentence.text, suggestion)


def restore(member: Membership, sentence: Sentence, number: int, base: int) -> None:
    """As a new revision, so the history stays whole."""
    member.require(Right.REVISE)
    revise(member, sentence, get_object_or_404(sentence.revisions, number=number).editable, base, restored_from=number)


@transaction.atomic
def correct(member: Membership, sentence: Sentence, language: str, text: str, base: int, replaces: int | None) -> None:
    """`replaces` is the id of the latest correction that its author saw, if there was one."""
    member.require(Right.WORK)
    configuration.require_language(member.project, language)
    text = tagging.one_line(text, language)
    text, tagged = tagging.checked(text, sentence.target_codes) if text else ("", "")
    if len(text) > intake.MAX_TRANSLATION:
        raise UserError(_("A translation can have up to %(limit)s characters.") % {"limit": intake.MAX_TRANSLATION})
    _lock(sentence)
    latest = sentence.corrections.filter(language=language, is_latest=True)
    earlier = latest.first() or Correction(revision=sentence.revision)
    if (earlier.text, earlier.tagged, earlier.revision) == (text, tagged, sentence.revision):
        return
    if base != sentence.revision or replaces != earlier.pk:
        raise ConflictError(_("Someone else has changed this sentence meanwhile. Your text has not been saved."))
    latest.update(is_latest=False)
    sentence.corrections.create(language=language, revision=base, text=text, tagged=tagged, author=member.user)
    _after_new_translation(member, sentence)
    if text:
        asked = Question.objects.filter(comment__sentence=sentence, language=language)
        comments.answer(asked, Question.Answer.CORRECTED)


@transaction.atomic
def discard(member: Membership, sentence: Sentence, language: str, text: str) -> None:
    """A match, or the file's own translation, is offered no more. If it stood in for the engine's, that returns."""
    member.require(Right.WORK)
    configuration.require_language(member.project, language)
    _lock(sentence)
    sentence.discards.get_or_create(language=language, digest=matching.digest(text))
    standing = sentence.translations.filter(language=language).exclude(origin=Translation.Origin.ENGINE).first()
    if standing and matching.digest(standing.text) == matching.digest(text):
        _translate_again(member, sentence, language)


@transaction.atomic
def undo_discards(member: Membership, sentence: Sentence, language: str) -> None:
    member.require(Right.WORK)
    _lock(sentence)
    discards, own = sentence.discards.filter(language=language), matching.given(sentence, language)
    if own and discards.filter(digest=matching.digest(own.text)).exists():
        _translate_again(member, sentence, language)
    discards.delete()


def try_wording(member: Membership, sentence: Sentence, text: str, language: str) -> Check:
    """A check with the project's settings, which saves nothing. It has the underlines, the table and rewrites."""
    member.require(Right.REVISE)
    configuration.require_language(member.project, language)
    setups = configuration.setups(member.project)
    digest = configuration.digests(setups)[language]
    text = tagging.checked(text, sentence.codes).text if chips.chips_in(text) else text
    engines = sentence.translations.filter(origin=Translation.Origin.ENGINE)
    fresh = engines.filter(language=language, revision=sentence.revision, setup=digest).first()
    known = fresh.analysis if fresh and text == sentence.text else None
    return submissions.submit_unit(member.user, text, setups[language], sentence.document.scope, known)


def _lock(sentence: Sentence) -> None:
    fields = ["text", "tagged", "revision", "state", "rank", "verdict", "assignee", "approver"]
    sentence.refresh_from_db(fields=fields, from_queryset=Sentence.objects.select_for_update())


def _translate_again(member: Membership, sentence: Sentence, language: str) -> None:
    sentence.translations.filter(language=language).delete()
    if not sentence.corrections.filter(language=language, is_latest=True).exclude(text="").exists():
        _after_new_translation(member, sentence)
    _analyse_soon(member, sentence)


def _after_new_translation(member: Membership, sentence: Sentence) -> None:
    sentence.row.filter(state=Sentence.State.APPROVED).update(state=Sentence.State.REVISED, approver=None)
    ranking.rerank(member.project, [sentence.pk])
    remembering.remember(member.project, [sentence.pk])


def _analyse_soon(member: Membership, sentence: Sentence) -> None:
    lifecycle.start(Reanalysis.objects.update_or_create(sentence=sentence, defaults={"author": member.user})[0])
