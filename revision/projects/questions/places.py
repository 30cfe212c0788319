"""A worker's side of a reader's question: finding its part of the source, and translating its note."""

from django.db import transaction

from detection.measures.meaning.comparison import Comparison
from detection.pointing import source_span
from revision.checks import resources
from revision.checks.detectors import translator_for
from revision.engines.encoders import installed_encoder
from revision.jobs import turns
from revision.projects import configuration
from revision.projects.models import Comment, Question
from translation.engines.base import EngineError
from translation.text.spans import Span


def place_question(question: Question) -> bool:
    comment = question.comment
    document = comment.sentence.document
    if (setup := configuration.setups(document.project).get(question.language)) is None:
        raise EngineError("language", f"The project no longer has {question.language}.")
    translator = translator_for(setup, document.store, document.scope)
    words, note = translator.translate([question.words, comment.text], question.language, setup.source)
    source = resources.language(setup.source).tag
    texts = Comparison(comment.revision.text, question.translation, words.text, setup.target, setup.protector, source)
    span = source_span(texts, Span(question.start, question.end), installed_encoder())
    with transaction.atomic():
        turns.record(question, translated_note=note.text)
        Comment.objects.filter(pk=comment.pk).update(start=span.start, end=span.end)
    return True
