"""Two edits made together, since a sentence often fails in two places."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from detection.rewrites.candidate import Candidate
from detection.rewrites.edit import Edit, joined

BEST_EDITS = 6
MOST_PAIRS = 6


def pairs(text: str, tried: Sequence[Candidate]) -> Iterator[Edit]:
    """Pair the most promising edits. One that changed nothing by itself may still help another."""
    safe = [each for each in tried if each.edit.choice is None and not each.is_guess]
    best = sorted(safe, key=lambda each: -each.merit)[:BEST_EDITS]
    together = (joined(text, (first.edit, second.edit)) for first, second in combinations(best, 2))
    return islice(filter(None, together), MOST_PAIRS)
