"""How a CTranslate2 model decodes, and how to tell that it has fallen into a loop."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

# What counts as a phrase, in pieces. A source needs fewer, since its translation is often wordier.
PHRASE_PIECES = 4
SOURCE_PHRASE_PIECES = 2
LONGEST_LOOP = 12


@dataclass(frozen=True)
class Decoding:
    """Everything here is part of the engine's signature."""

    revision: int = 2  # raise it when a change to the code changes translations
    beam: int = 2
    beam_length_limit: int = 64  # a beam gains most for its time on short sentences
    length_penalty: float = 1.6
    second_try_beam: int = 3
    longest_chunk: int = 100
    trained_length_share: float = 0.6  # of the longest training sentences, which were rare


def length_limit(source: Sequence[str]) -> int:
    """Return the most pieces that a translation of these pieces may have."""
    return next((limit for limit in (16, 32, 64, 128) if limit >= 2 * len(source) + 8), 250)


def loops(source: Sequence[str], translation: Sequence[str]) -> bool:
    """Say whether a translation goes round in circles, beyond anything that its source repeats.

    A phrase that merely comes twice is no loop: forbidding it makes the model write a wrong word in its place.
    """
    allowed = _most_repeats(source, SOURCE_PHRASE_PIECES)
    if _most_repeats(translation, PHRASE_PIECES) > allowed + 1:
        return True
    return any(
        _times_running(translation, period) > allowed + (period < PHRASE_PIECES)
        for period in range(1, min(LONGEST_LOOP, len(translation) // 2) + 1)
    )


def _most_repeats(pieces: Sequence[str], length: int) -> int:
    phrases = Counter(zip(*(pieces[start:] for start in range(length)), strict=False))
    return max(phrases.values(), default=1)


def _times_running(pieces: Sequence[str], period: int) -> int:
    """Return the most times that a run of this many pieces follows itself. A number's zeros do not count."""
    matched = longest = 0
    for earlier, piece in zip(pieces, pieces[period:], strict=False):
        matched = matched + 1 if piece == earlier and not piece.isdigit() else 0
        longest = max(longest, matched)
    return 1 + longest // period
