"""Translation edit rate (TER): the words to insert, delete or replace, and the phrases to move, in a translation."""

from collections import Counter
from functools import partial

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics import lib_ter

# sacreBLEU takes a path of edits only within 25 words of the diagonal. No path with at most this many insertions and
# deletions of each kind can stray so far.
NEAR_DIAGONAL = 22


def count_edits(translation: str, reference: str) -> int:
    """Count the edits as sacreBLEU does, with its own search for phrases to move, but with RapidFuzz's distances.

    However the words are moved, those with no partner must still be edited. A move costs one edit itself, so it can
    only pay if the plain edit distance is at least two more than that.
    """
    ours, theirs = translation.split(), reference.split()
    distance, moves, tried = Levenshtein.distance(ours, theirs), 0, 0
    if distance + abs(len(ours) - len(theirs)) > 2 * NEAR_DIAGONAL:
        return lib_ter.translation_edit_rate(ours, theirs)[0]
    unavoidable = max(len(ours), len(theirs)) - (Counter(ours) & Counter(theirs)).total()
    while distance > unavoidable + 1:
        gain, moved, tried = lib_ter._shift(ours, theirs, partial(_measured, ours, theirs), tried)
        if gain <= 0 or tried >= lib_ter._MAX_SHIFT_CANDIDATES:
            break
        ours, distance, moves = moved, distance - gain, moves + 1
    return moves + distance


def _measured(unmoved: list[str], theirs: list[str], ours: list[str]) -> tuple[int, str]:
    """Give the edit distance. The search needs the edits themselves only for the words before it moves any."""
    distance = Levenshtein.distance(ours, theirs)
    return distance, _edits(ours, theirs, distance) if ours is unmoved else ""


def _edits(ours: list[str], theirs: list[str], distance: int) -> str:
    """Spell a shortest path of edits as sacreBLEU does. From the end, it prefers to keep or replace, then to delete."""
    path = ""
    while ours and theirs:
        if ours[-1] == theirs[-1]:
            edit, ours, theirs = " ", ours[:-1], theirs[:-1]
        elif Levenshtein.distance(ours[:-1], theirs[:-1]) < distance:
            edit, ours, theirs = "s", ours[:-1], theirs[:-1]
        elif Levenshtein.distance(ours[:-1], theirs) < distance:
            edit, ours = "d", ours[:-1]
        else:
            edit, theirs = "i", theirs[:-1]
        path, distance = edit + path, distance - (edit != " ")
    return "d" * len(ours) + "i" * len(theirs) + path


def ter_of_totals(totals: NDArray[np.float64]) -> float:
    edits, wanted_length = totals
    return float(100 * (edits / wanted_length if wanted_length else edits > 0))
