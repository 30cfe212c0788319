"""A worker's side of a reader's question: finding its part of the source, and translating its note and replies."""

from django.db import transaction

from detection.measures.meaning.comparison import Comparison
from detection.pointing import source_span
from revision.checks import resources
from revision.checks.detectors import translator_for
from revision.checks.setup import Setup
from revision.engines.encoders import installed_encoder
from revision.jobs import turns
from revision.projects import configuration
from revision.projects.models import Comment, Question, Reply
from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.engines.translator import Translator
from translation.text.spans import Span


def place_question(question: Question) -> bool:
    comment = question.comment
    setup, translator = _route(question)
    words, note = translator.translate([question.words, comment.text], question.language, setup.source)
    source = resources.language(setup.source).tag
    texts = Comparison(comment.revision.text, question.translation, words.text, setup.target, setup.protector, source)
    span = source_span(texts, Span(question.start, question.end), installed_encoder())
    with transaction.atomic():
        turns.record(question, translated_note=note.text)
        Comment.objects.filter(pk=comment.pk).update(start=span.start, end=span.end)
    return True


def translate_reply(reply: Reply) -> bool:
    setup, translator = _route(reply.question)
    [translated] = translator.translate([reply.text], setup.source, setup.target)
    turns.record(reply, translation=translated.text)
    return True


def _route(question: Question) -> tuple[Setup, Translator]:
    document = question.comment.sentence.document
    if (setup := configuration.setups(document.project).get(question.language)) is None:
        raise EngineError("language", Complaint.LEFT_PROJECT.about(language=question.language))
    return setup, translator_for(setup, document.store, document.scope)
