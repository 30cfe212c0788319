"""What is worth trying once the first edits have been scored."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from detection.rewrites.edit import Edit, joined
from detection.rewrites.trials import Candidate

MOST_PAIRS = 4
GOOD_ENOUGH = 0.8


def follow_ups(text: str, edits: Sequence[Edit], tried: Sequence[Candidate]) -> Iterator[Edit]:
    # If the likeliest subject does not help, the engine has guessed it, and there is nothing to ask.
    asked = {candidate.edit.origin for candidate in tried if candidate.beats_original}
    yield from (edit for edit in edits if edit.choice and edit.origin in asked)
    # A sentence often fails in two places.
    paraphrases = sorted((each for each in tried if each.edit.choice is None), key=lambda each: -each.merit)
    if not any(candidate.score >= GOOD_ENOUGH for candidate in paraphrases):
        pairs = (joined(text, (first.edit, second.edit)) for first, second in combinations(paraphrases, 2))
        yield from islice(filter(None, pairs), MOST_PAIRS)
