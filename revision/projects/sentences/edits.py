"""Changing a sentence or its translation. Each change names the version that its author saw."""

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from revision.api import ConflictError
from revision.checks import accepted_rewrites, intake, submissions
from revision.checks.models import Check
from revision.jobs import lifecycle
from revision.projects import configuration
from revision.projects.memories import matches, stand_ins, written_memory
from revision.projects.models import (
    Correction,
    Membership,
    Reanalysis,
    Right,
    Sentence,
    Translation,
)
from revision.projects.questions import comments
from revision.projects.sentences import neighbours, ranks, typed_text
from translation.errors import UserError
from translation.markup import chips
from translation.markup.rewording import carried


@transaction.atomic
def revise(
    member: Membership, sentence: Sentence, text: str, base: int, suggestion: str = "", restored_from: int | None = None
) -> None:
    """Save a new wording of a sentence.

    The text has the sentence's chips. A rewrite, which names its `suggestion`, may be plain and then keeps them.
    """
    member.require(Right.REVISE)
    text = typed_text.one_line(text, member.project.source)
    if suggestion and sentence.tagged and not chips.chips_in(text):
        text = carried(sentence.tagged, text)
    text, tagged = typed_text.checked(text, sentence.codes)
    intake.require_short(text, configuration.setups(member.project).popitem()[1].protector, _("This sentence"))
    lock(sentence)
    if (text, tagged) == (sentence.text, sentence.tagged):
        return
    if sentence.is_formula:
        raise UserError(_("This sentence comes from a formula, so it cannot be revised. Correct its translation."))
    if base != sentence.revision:
        raise ConflictError(_("Someone else has changed this sentence meanwhile. Your text has not been saved."))
    sentence.text, sentence.tagged, sentence.revision = text, tagged, base + 1
    sentence.state, sentence.approver = Sentence.State.REVISED, None
    sentence.save(update_fields=["text", "tagged", "revision", "state", "approver"])
    sentence.revisions.create(
        number=sentence.revision,
        text=text,
        tagged=tagged,
        author=member.user,
        suggestion=suggestion,
        restored_from=restored_from,
    )
    if _renew_corrections(sentence):
        written_memory.remember(member.project, [sentence.pk])
    ranks.rerank(member.project, [sentence.pk])
    _analyse_soon(member, sentence)


@transaction.atomic
def revise_and_accept(member: Membership, sentence: Sentence, text: str, base: int, suggestion: str = "") -> None:
    """Save a wording, and count its rewrite as taken. The API needs this, where the page notes the click itself."""
    member.require(Right.REVISE)
    lock(sentence)
    earlier = sentence.text
    revise(member, sentence, text, base, suggestion)
    if suggestion and sentence.text != earlier:
        accepted_rewrites.accept_wording(member.user, sentence.document.scope, sentence.text, suggestion)


def restore(member: Membership, sentence: Sentence, number: int, base: int) -> None:
    """Bring back an earlier wording as a new revision, so that the history stays whole."""
    member.require(Right.REVISE)
    revise(member, sentence, get_object_or_404(sentence.revisions, number=number).editable, base, restored_from=number)


@transaction.atomic
def correct(member: Membership, sentence: Sentence, language: str, text: str, base: int, replaces: int | None) -> None:
    """Save a person's translation.

    `replaces` is the id of the latest correction that its author saw, if there was one.
    """
    member.require(Right.WORK)
    configuration.require_language(member.project, language)
    text = typed_text.one_line(text, language)
    text, tagged = typed_text.checked(text, sentence.target_codes) if text else ("", "")
    if len(text) > intake.MAX_TRANSLATION:
        raise UserError(_("A translation can have up to %(limit)s characters.") % {"limit": intake.MAX_TRANSLATION})
    lock(sentence)
    latest = sentence.corrections.filter(language=language, is_latest=True)
    earlier = latest.first() or Correction(revision=sentence.revision)
    if (earlier.text, earlier.tagged, earlier.revision) == (text, tagged, sentence.revision):
        return
    if base != sentence.revision or replaces != earlier.pk:
        raise ConflictError(_("Someone else has changed this sentence meanwhile. Your text has not been saved."))
    latest.update(is_latest=False)
    sentence.corrections.create(language=language, revision=base, text=text, tagged=tagged, author=member.user)
    if text:
        sentence.row.update(state=Sentence.State.REVISED, approver=None)
    _after_new_translation(member, sentence)
    comments.answer_changed([sentence.pk])


@transaction.atomic
def discard(member: Membership, sentence: Sentence, language: str, text: str) -> None:
    """Stop offering a match, or the file's own translation. If it stood in for the engine's, that returns."""
    member.require(Right.WORK)
    configuration.require_language(member.project, language)
    lock(sentence)
    sentence.discards.get_or_create(language=language, digest=matches.digest(text))
    standing = sentence.translations.filter(language=language).exclude(origin=Translation.Origin.ENGINE).first()
    was_in_use = standing and matches.digest(standing.text) == matches.digest(text)
    if stand_ins.reconsider(member.project, sentence, language) or was_in_use:
        _translate_again(member, sentence, language)


@transaction.atomic
def undo_discards(member: Membership, sentence: Sentence, language: str) -> None:
    """Offer again what was discarded. The file's translation or an exact match takes the engine's place again."""
    member.require(Right.WORK)
    configuration.require_language(member.project, language)
    lock(sentence)
    discards, own = sentence.discards.filter(language=language), matches.given(sentence, language)
    had_own = own and discards.filter(digest=matches.digest(own.text)).exists()
    discards.delete()
    if stand_ins.reconsider(member.project, sentence, language) or had_own:
        _translate_again(member, sentence, language)


def try_wording(member: Membership, sentence: Sentence, text: str, language: str) -> Check:
    """Check a wording with the project's settings, and save nothing. The check has underlines, a table and rewrites."""
    member.require(Right.REVISE)
    configuration.require_language(member.project, language)
    setups = configuration.setups(member.project)
    digest = configuration.digests(setups)[language]
    text = typed_text.checked(text, sentence.codes).text if chips.chips_in(text) else text
    engines = sentence.translations.filter(origin=Translation.Origin.ENGINE)
    fresh = engines.filter(language=language, revision=sentence.revision, setup=digest).first()
    known = fresh.analysis if fresh and text == sentence.text else None
    return submissions.submit_unit(
        member.user, text, setups[language], sentence.document.scope, known, neighbours.context_of(sentence)
    )


def lock(sentence: Sentence) -> None:
    """Read a sentence again, and keep others from changing it until the transaction ends."""
    fields = [each.name for each in Sentence._meta.concrete_fields if each.name not in ("project", "document")]
    sentence.refresh_from_db(fields=fields, from_queryset=Sentence.objects.select_for_update())


def _renew_corrections(sentence: Sentence) -> int:
    """Make a correction current again if the source has come back to the very text that it translates."""
    alike = sentence.revisions.filter(text=sentence.text, tagged=sentence.tagged).values("number")
    return sentence.corrections.filter(is_latest=True, revision__in=alike).update(revision=sentence.revision)


def _translate_again(member: Membership, sentence: Sentence, language: str) -> None:
    sentence.translations.filter(language=language).delete()
    if not sentence.corrections.filter(language=language, is_latest=True).exclude(text="").exists():
        _after_new_translation(member, sentence)
    _analyse_soon(member, sentence)


def _after_new_translation(member: Membership, sentence: Sentence) -> None:
    sentence.row.filter(state=Sentence.State.APPROVED).update(state=Sentence.State.REVISED, approver=None)
    ranks.rerank(member.project, [sentence.pk])
    written_memory.remember(member.project, [sentence.pk])


def _analyse_soon(member: Membership, sentence: Sentence) -> None:
    lifecycle.start(Reanalysis.objects.update_or_create(sentence=sentence, defaults={"author": member.user})[0])
