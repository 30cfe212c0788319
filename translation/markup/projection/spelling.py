"""How alike two words look or sound, which needs no model."""

import re
from functools import lru_cache
from unicodedata import name, normalize

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from translation.markup.projection.wording import Kind, Wording

LEAST_COGNATE = 0.5
LEAST_LOAN = 0.65
SMALL_WORD_SHARE = 0.3  # short words look alike by chance
_PLAIN_MARKS = str.maketrans("、。–—", ",.--") | dict.fromkeys(map(ord, "「」『』«»“”„‘’'[]【】"), ord('"'))
_KATAKANA = re.compile("[ァ-ヺー]+")
# Japanese writes a borrowed word by its sound, and little but the consonants survives.
_SOUNDS = {"r(?![aeiouyr])|gh": "", "tch|ch|ti(?=[oa])|c(?=[eiy])|g(?=e)|th|[jz]": "s", "x": "ks", "ph|f": "h"}
_SOUNDS |= {"[cq]": "k", "l": "r", "v": "b", "m": "n", "[^bdghknprst]": "", r"(.)\1+": r"\1"}
_SYLLABLES = {"TI": "chi", "TU": "tsu", "SMALL TU": ""}


def spelling_likeness(source: Wording, target: Wording) -> NDArray[np.floating]:
    """Score how alike each two words are spelt.

    It is 1 for the same string or sort of mark, less for cognates and loan words, and 0 for chance likeness.
    """
    likeness = _beyond(LEAST_COGNATE, list(map(_bare, source.folded)), list(map(_bare, target.folded)))
    if source.is_japanese != target.is_japanese:
        sounds = [list(map(_consonants, wording.folded)) for wording in (source, target)]
        rows, columns = ([len(sound) > 1 for sound in side] for side in sounds)
        likeness = np.maximum(likeness, _beyond(LEAST_LOAN, *sounds) * np.outer(rows, columns))
    either_small = (source.kinds == Kind.SMALL)[:, None] | (target.kinds == Kind.SMALL)
    return likeness * np.where(either_small, SMALL_WORD_SHARE, 1)


def _beyond(chance: float, rows: list[str], columns: list[str]) -> NDArray[np.floating]:
    return ((cdist(rows, columns, scorer=Indel.normalized_similarity) - chance) / (1 - chance)).clip(0) ** 0.5


@lru_cache(maxsize=50_000)
def _bare(word: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFD", word))) or word.translate(_PLAIN_MARKS)


@lru_cache(maxsize=50_000)
def _consonants(word: str) -> str:
    """Reduce a word to rough consonants, so that `dialog` and ダイアログ both give `drg`."""
    if _KATAKANA.fullmatch(word):
        syllables = (name(letter).removeprefix("KATAKANA LETTER ") for letter in word.replace("ー", ""))
        word = "".join(_SYLLABLES.get(syllable, syllable.split()[-1].lower()) for syllable in syllables)
    for pattern, sound in _SOUNDS.items():
        word = re.sub(pattern, sound, word)
    return word
