"""The evidence about a round trip as named numbers, and the part of it that the back translation gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from detection.differences import are_missing
from detection.lexicon.classes import WordClasses
from detection.lexicon.sudachi import SynonymGroups
from detection.measures.meaning.comparison import Comparison
from translation.text.spans import Span

Column = NDArray[np.float64]


@dataclass
class Evidence:
    """Each number is larger where things look worse."""

    sentence: dict[str, float]
    words: dict[str, Column]  # for each content word of the source
    added: Span | None = None  # a word of the translation that nothing in the source explains


def from_back_translation(comparison: Comparison) -> Evidence:
    """Compare content words, so that spelling, inflection and particles, and so politeness, do not count."""
    source, back, classes = comparison.source, comparison.back, _synonyms(comparison.source.language)
    lost = np.array(are_missing(source.content, source.plain, back.words, back.plain, classes), bool)
    new = are_missing(back.content, back.plain, source.words, source.plain, classes)
    lost &= ~comparison.are_settled(source.spans)
    return Evidence({"new words back": mean(new), "words not back": mean(lost)}, {"not back": lost.astype(float)})


def mean(values: Sequence[float] | NDArray[np.bool_] | Column) -> float:
    return float(np.mean(values)) if len(values) else 0.0


@cache
def _synonyms(language: str) -> WordClasses:
    """Sudachi's groups come with the parser, so a score never depends on which thesaurus is installed."""
    return WordClasses([SynonymGroups()] if language == "ja" else [])
