"""Which Japanese and English words the dictionary, JMdict, gives for each other. It stands in for the encoder."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from translation.markup.projection.wording import Kind, Wording
from translation.text.english import is_function_word, root
from translation.text.jmdict import shared_jmdict
from translation.text.words import Analysable, words

PART_OF_A_GLOSS = 0.7  # "office" says less of 本社, "head office", than "headquarters" does
LONGEST_COMPOUND = 3  # words; the dictionary has many compounds that the analyser splits


def gloss_likeness(source: Wording, target: Wording) -> NDArray[np.floating]:
    """Score each two words: 1 if one is a gloss of the other, less if it is part of a gloss, and otherwise 0."""
    if source.is_japanese == target.is_japanese:
        return np.zeros((len(source), len(target)))
    return _glossed(source, target) if source.is_japanese else _glossed(target, source).T


def _glossed(japanese: Wording, english: Wording) -> NDArray[np.floating]:
    likeness = np.zeros((len(japanese), len(english)))
    roots = list(map(root, english.folded))
    bases = {(start, end): lexeme.base for start, end, lexeme in words(Analysable.of(japanese.text))}
    for first in range(len(japanese)):
        for last in range(first, min(first + LONGEST_COMPOUND, len(japanese))):
            base = bases.get(japanese.spans[last])
            if base is None or japanese.kinds[last] in (Kind.SMALL, Kind.MARK):
                break
            worths = _english_roots("".join(japanese.words[first:last]) + base)
            compound = likeness[first : last + 1]
            np.maximum(compound, [worths.get(each, 0) for each in roots], out=compound)
    return likeness


@lru_cache(maxsize=20_000)
def _english_roots(spelling: str) -> dict[str, float]:
    """Return the root of each word in a Japanese word's glosses, and how much it says."""
    glosses = [
        [root(word) for word in re.findall("[A-Za-z]+", gloss) if not is_function_word(word)]
        for gloss in shared_jmdict().glosses(spelling)
    ]
    parts = {each: PART_OF_A_GLOSS for gloss in glosses for each in gloss}
    return parts | {gloss[0]: 1.0 for gloss in glosses if len(gloss) == 1}
