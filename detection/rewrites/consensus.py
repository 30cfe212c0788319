"""Wordings that mean the same should translate alike, so what most of their translations say is likelier right."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from detection.rewrites.candidate import Candidate

GRAM = 4  # characters


def add_consensus(candidates: Sequence[Candidate]) -> None:
    """Add to each gain how much more of the others' translations its own holds than the old translation does.

    The candidates are of one sentence. Plain words for a hard one are exempt, since all the others keep its fault.
    """
    grams = {each: _grams(each.translation) for each in candidates}
    for candidate in candidates:
        others = [grams[each] for each in candidates if each is not candidate]
        if others and not candidate.is_vouched_for:
            old = _grams(candidate.original.analysis["translation"])
            candidate.gain += fmean(_agreement(grams[candidate], each) - _agreement(old, each) for each in others)


def _grams(text: str) -> Counter[str]:
    letters = "".join(text.split())
    return Counter(letters[start : start + GRAM] for start in range(len(letters) - GRAM + 1))


def _agreement(ours: Counter[str], theirs: Counter[str]) -> float:
    """Return the F-score that chrF uses, in which recall counts for more than precision."""
    return 5 * (ours & theirs).total() / max(ours.total() + 4 * theirs.total(), 1)
