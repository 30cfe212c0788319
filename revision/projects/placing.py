"""A worker's side of a reader's question: which part of the source it is about, and the note in the writer's language."""

from django.db import transaction

from detection.pointing import source_span
from revision.checks.detectors import installed_encoder, translator_for
from revision.engines import jobs
from revision.projects import configuration
from revision.projects.models import Comment, Question
from translation.engines.base import EngineError
from translation.text.spans import Span


def place(question_id: int) -> None:
    jobs.advance(Question.objects.filter(pk=question_id), _take_turn)


def _take_turn(question: Question) -> bool:
    comment = question.comment
    document = comment.sentence.document
    if (setup := configuration.setups(document.project).get(question.language)) is None:
        raise EngineError("language", f"The project no longer has {question.language}.")
    translator = translator_for(setup, document.store, document.scope)
    words, note = translator.translate([question.words, comment.text], question.language, setup.source)
    chosen = Span(question.start, question.end)
    span = source_span(comment.revision.text, question.translation, chosen, words.text, installed_encoder())
    with transaction.atomic():
        jobs.record(question, translated_note=note.text)
        Comment.objects.filter(pk=comment.pk).update(start=span.start, end=span.end)
    return True
