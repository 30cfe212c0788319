"""Translations of readings, which cost engine calls and so are made only where somebody will see them."""

from collections.abc import Iterable

from detection.questions.question import Question
from translation.engines.guidance import Context
from translation.engines.translator import Translator


def translate_readings(
    questions: Iterable[tuple[Question, Context]], translator: Translator, source: str, target: str
) -> None:
    """Gives each reading its `translation`, in the context that its sentence has."""
    placed = [(reading, context) for each, context in questions for reading in each["readings"]]
    texts, contexts = [reading["text"] for reading, _ in placed], [context for _, context in placed]
    for (reading, _), translation in zip(placed, translator.translate(texts, source, target, contexts), strict=True):
        reading["translation"] = translation.text
