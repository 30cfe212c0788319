"""Translations of readings, which cost engine calls and so are made only where somebody will see them."""

from collections.abc import Iterable

from detection.analysis import Analysis
from detection.inquiry import Unit
from translation.engines.translator import Translator


def translate_readings(
    analysed: Iterable[tuple[Unit, Analysis]], translator: Translator, source: str, target: str
) -> None:
    """Gives each reading of each question its `translation`, in the context that its sentence has.

    A unit that came with its own translation is left alone, since our engine says nothing about another system.
    """
    placed = [
        (reading, unit.context)
        for unit, analysis in analysed
        for question in analysis["questions"]
        for reading in question["readings"]
        if not unit.translation
    ]
    texts, contexts = [reading["text"] for reading, _ in placed], [context for _, context in placed]
    for (reading, _), translation in zip(placed, translator.translate(texts, source, target, contexts), strict=True):
        reading["translation"] = translation.text
