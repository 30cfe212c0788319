"""Whether an English translation says what a dictionary's gloss says."""

import re
from collections.abc import Iterable

from detection.rewrites.word_lists import WORDS

# A crude stemmer: it drops a common ending if three letters remain, and leaves the s of a word such as `less`.
_ENDING = re.compile(r"(?<=...)(?:ations?|ions?|ments?|ness|ing|ied|ies|ily|ed|es|ly|e|y|(?<!s)s)$")


def stems(text: str) -> frozenset[str]:
    found = (word for word in re.findall(r"[a-z]+(?:'s)?", text.lower()) if word not in WORDS["empty_english"])
    return frozenset(re.sub(r"(.)\1$", r"\1", _ENDING.sub("", word.removesuffix("'s"))) for word in found)


def mentions(translation: str, glosses: Iterable[str]) -> bool:
    """Tell whether the translation has more than half the words of some gloss."""
    said = stems(translation)
    return any(2 * len(wanted & said) > len(wanted) for wanted in map(stems, glosses))
