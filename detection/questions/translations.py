"""Translations of readings, which cost engine calls and so are made only where somebody will see them."""

from collections.abc import Iterable

from detection.questions.question import Question
from translation.engines.translator import Translator


def translate_readings(questions: Iterable[Question], translator: Translator, source: str, target: str) -> None:
    """Gives each reading its `translation`, in one batch."""
    readings = [reading for each in questions for reading in each["readings"]]
    translations = translator.translate([reading["text"] for reading in readings], source, target)
    for reading, translation in zip(readings, translations, strict=True):
        reading["translation"] = translation.text
