"""The English words that the dictionary, JMdict, gives for a Japanese one."""

from functools import lru_cache

from detection.measures.meaning.vocabulary import tokens
from translation.text.jmdict import shared_jmdict


@lru_cache(maxsize=50_000)
def english_stems(spelling: str) -> tuple[str, ...]:
    """Return the stem of every word in its glosses, the usual sense first."""
    return _stems(shared_jmdict().glosses(spelling))


@lru_cache(maxsize=10_000)
def name_stems(spelling: str) -> tuple[str, ...]:
    """Return the stem of every way in which a name with this spelling is written in English."""
    return _stems(shared_jmdict().names(spelling))


def _stems(glosses: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(token.stem for gloss in glosses for token in tokens(gloss) if token.stem))
