"""Comments on a part of the source, and readers' questions about a part of a translation."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from revision.accounts.models import User
from revision.api import ConflictError
from revision.jobs import lifecycle
from revision.projects.configuration import require_language
from revision.projects.models import Comment, Document, Membership, Question, Reply, Right, Sentence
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


def ask(member: Membership, sentence: Sentence, language: str, words: str, text: str = "", start: int = 0) -> Comment:
    member.require(Right.READ)
    require_language(member.project, language)
    return put_question(member.user, sentence, language, words, text, start)


@transaction.atomic
def put_question(author: User | None, sentence: Sentence, language: str, words: str, text: str, start: int) -> Comment:
    """Store a question from someone who may ask it. One that came by a public link has no author."""
    shown = rendition(sentence, language)
    if not words or shown.text is None or (span := _find(words, shown.text, start)) is None:
        raise ConflictError(_("Those words are not in the translation as it stands now."))
    revision = sentence.revisions.get(number=shown.revision)
    comment = sentence.comments.create(revision=revision, text=text, author=author)
    lifecycle.start(
        Question.objects.create(
            comment=comment, language=language, translation=shown.text, start=span.start, end=span.end
        )
    )
    return comment


@transaction.atomic
def resolve(member: Membership, comment: Comment) -> None:
    member.require(Right.WORK)
    _answer(Question.objects.filter(comment=comment), Question.Answer.CLOSED)
    comment.is_resolved = True
    comment.save(update_fields=["is_resolved"])


@transaction.atomic
def reply(member: Membership, comment: Comment, text: str) -> None:
    """Write back to the reader who asked a question. A worker translates the reply for them."""
    member.require(Right.WORK)
    if not hasattr(comment, "question"):
        raise UserError(_("Only a reader's question takes a reply. Add a comment instead."))
    lifecycle.start(Reply.objects.create(question=comment.question, text=text, author=member.user))
    _answer(comment.question.row, Question.Answer.REPLIED)
    comment.question.row.update(is_seen=False)


def retry(member: Membership, comment: Comment) -> None:
    member.require(Right.WORK)
    question = get_object_or_404(Question, comment=comment)
    for job in (question, *question.replies.all()):
        lifecycle.resume(job)


def acknowledge(question: Question) -> None:
    """Note that the reader has seen the answer to their question."""
    question.row.exclude(answer="").update(is_seen=True)


def answer_changed(sentence_ids: Collection[int]) -> None:
    """Answer the questions about these sentences whose readers now see another translation, through someone's work.

    A revision that leaves the translation as it was answers nothing, and the question stays on the writer's list.
    """
    waiting = Question.objects.filter(comment__sentence__in=sentence_ids, answer="")
    for question in waiting.select_related("comment__sentence", "comment__revision"):
        now = rendition(question.comment.sentence, question.language)
        if now.text in (None, question.translation):
            continue
        if now.correction:
            _answer(question.row, Question.Answer.CORRECTED)
        elif question.comment.predates(now.revision):
            _answer(question.row, Question.Answer.REVISED)


def about(document: Document) -> QuerySet[Comment]:
    """Return the comments on a document and on its earlier versions, whose answers their readers may not have seen."""
    return Comment.objects.filter(Q(sentence__document=document) | Q(sentence__document__version_of=document))


def follow_version(document: Document, successors: Mapping[int, int]) -> None:
    """Keep the open comments in view when a new version has taken the document's place.

    `successors` gives the id of the sentence that replaces each changed one, and its comments pass to that. A question
    about a sentence that is gone is answered with that news. Both are undone when the sentence comes back.
    """
    returned = about(document).filter(revision__sentence__document=document).exclude(sentence=F("revision__sentence"))
    for pk, home in list(returned.values_list("pk", "revision__sentence")):
        Comment.objects.filter(pk=pk).update(sentence=home)
    back = Question.objects.filter(comment__sentence__document=document, answer=Question.Answer.DROPPED)
    Comment.objects.filter(question__in=back).update(is_resolved=False)
    back.update(answer="", is_seen=False)
    left_behind = Comment.objects.filter(sentence__document__version_of=document, is_resolved=False)
    for pk, earlier in list(left_behind.values_list("pk", "sentence")):
        if earlier in successors:
            Comment.objects.filter(pk=pk).update(sentence=successors[earlier])
    _answer(Question.objects.filter(comment__sentence__document__version_of=document), Question.Answer.DROPPED)


def _answer(questions: QuerySet[Any], how: str) -> None:
    unanswered = questions.filter(answer="")
    Comment.objects.filter(question__in=unanswered).update(is_resolved=True)
    unanswered.update(answer=how)


def _find(words: str, text: str, near: int) -> Span | None:
    starts = [start for start in range(len(text)) if text.startswith(words, start)]
    start = min(starts, key=lambda start: abs(start - near), default=None)
    return None if start is None else Span(start, start + len(words))
