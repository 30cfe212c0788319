"""Assembling a detector from what is installed. Only workers and commands do this."""

from functools import lru_cache
from pathlib import Path

from django.conf import settings

from detection.detector import Detector
from detection.lexicon.classes import WordClasses
from detection.measures.paper import PaperMeasure
from detection.search.strategy import Strategy
from translation.engines.translator import Translator


def build_detector(translator: Translator, target: str, threshold: float, strategy: Strategy | None = None) -> Detector:
    folder = settings.ORIKAESHI_LEXICON
    versions = tuple(index.stat().st_mtime_ns for index in sorted(folder.glob("*.sqlite3")))
    measure = PaperMeasure(_word_classes(folder, versions), translator.protector)
    return Detector(translator, measure, threshold=threshold, target=target, strategy=strategy)


@lru_cache(maxsize=1)
def _word_classes(folder: Path, versions: tuple[int, ...]) -> WordClasses:
    """A thesaurus installed while the server runs is used from the next check on."""
    return WordClasses.in_folder(folder)
