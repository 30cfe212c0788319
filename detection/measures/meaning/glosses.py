"""The English words that the dictionary, JMdict, gives for a Japanese one."""

from functools import cache, lru_cache

from detection.lexicon.jmdict import JMdict
from detection.measures.meaning.vocabulary import tokens


@lru_cache(maxsize=50_000)
def english_stems(spelling: str) -> tuple[str, ...]:
    """Return the stem of every word in its glosses, the usual sense first."""
    return _stems(dictionary().glosses(spelling))


@lru_cache(maxsize=10_000)
def name_stems(spelling: str) -> tuple[str, ...]:
    """Return the stem of every way in which a name with this spelling is written in English."""
    return _stems(dictionary().names(spelling))


@cache
def dictionary() -> JMdict:
    return JMdict()


def _stems(glosses: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(token.stem for gloss in glosses for token in tokens(gloss) if token.stem))
