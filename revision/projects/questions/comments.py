"""Comments on a part of the source, and readers' questions about a part of a translation."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from revision.api import ConflictError
from revision.jobs import lifecycle
from revision.projects.configuration import require_language
from revision.projects.models import Comment, Membership, Question, Right, Sentence
from revision.projects.sentences.renditions import rendition
from translation.errors import UserError
from translation.text.spans import Span

MAX_NOTE = 2_000


def add(member: Membership, sentence: Sentence, base: int, text: str, words: str = "", start: int = 0) -> Comment:
    """Comment on a sentence.

    `words` are those of revision `base` to underline. `start` tells which, if they occur more than once.
    """
    member.require(Right.WORK)
    revision = get_object_or_404(sentence.revisions, number=base)
    span = _find(words, revision.text, start) if words else Span(0, 0)
    if span is None:
        raise UserError(_("“%(words)s” is not in this sentence.") % {"words": words})
    if not (words or text):
        raise UserError(_("Select some words, or write a comment."))
    return sentence.comments.create(revision=revision, start=span.start, end=span.end, text=text, author=member.user)


@transaction.atomic
def ask(member: Membership, sentence: Sentence, language: str, words: str, text: str = "", start: int = 0) -> Comment:
    member.require(Right.READ)
    require_language(member.project, language)
    shown = rendition(sentence, language)
    if not words or shown.text is None or (span := _find(words, shown.text, start)) is None:
        raise ConflictError(_("Those words are not in the translation as it stands now."))
    revision = sentence.revisions.get(number=shown.revision)
    comment = sentence.comments.create(revision=revision, text=text, author=member.user)
    lifecycle.start(
        Question.objects.create(
            comment=comment, language=language, translation=shown.text, start=span.start, end=span.end
        )
    )
    return comment


@transaction.atomic
def resolve(member: Membership, comment: Comment) -> None:
    member.require(Right.WORK)
    answer(Question.objects.filter(comment=comment), Question.Answer.CLOSED)
    comment.is_resolved = True
    comment.save(update_fields=["is_resolved"])


def retry(member: Membership, comment: Comment) -> None:
    member.require(Right.WORK)
    lifecycle.resume(get_object_or_404(Question, comment=comment))


def acknowledge(member: Membership, comment: Comment) -> None:
    """Note that the reader has seen the answer to their question."""
    own = get_object_or_404(Question, comment=comment, comment__author=member.user)
    own.row.exclude(answer="").update(is_seen=True)


def answer(questions: QuerySet[Question], how: str) -> None:
    unanswered = questions.filter(answer="")
    Comment.objects.filter(question__in=unanswered).update(is_resolved=True)
    unanswered.update(answer=how)


def _find(words: str, text: str, near: int) -> Span | None:
    starts = [start for start in range(len(text)) if text.startswith(words, start)]
    start = min(starts, key=lambda start: abs(start - near), default=None)
    return None if start is None else Span(start, start + len(words))
