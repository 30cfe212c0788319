"""The sentences around a project's sentence, for an engine or a chat model that reads it better among them."""

from collections.abc import Collection

from revision.projects.models import Document, Sentence
from translation.engines.guidance import SENTENCES_AFTER, SENTENCES_BEFORE, Context


def texts_around(document: Document, sentences: Collection[Sentence]) -> dict[int, str]:
    """Return the text of these sentences and of their neighbours, by position and in order."""
    near = {each.position + step for each in sentences for step in range(-SENTENCES_BEFORE, SENTENCES_AFTER + 1)}
    return dict(document.sentences.filter(position__in=near).order_by("position").values_list("position", "text"))


def contexts(sentences: Collection[Sentence], around: dict[int, str]) -> dict[Sentence, Context]:
    texts, places = list(around.values()), {position: place for place, position in enumerate(around)}
    return {each: Context.around(texts, places[each.position]) for each in sentences}


def context_of(sentence: Sentence) -> Context:
    return contexts([sentence], texts_around(sentence.document, [sentence]))[sentence]
