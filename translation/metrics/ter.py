"""Translation edit rate (TER): the words to insert, delete or replace, and the phrases to move, in a translation."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from sacrebleu.metrics.ter import TER

# sacreBLEU looks for edits within 25 words of the diagonal. A path of fewer edits than this cannot stray so far.
FEW_EDITS = 20

_SACREBLEU = TER(case_sensitive=True)  # the caller has already folded the case, if it is to be ignored


def count_edits(translation: str, reference: str) -> int:
    """Count the edits as sacreBLEU does, but spare it the slow search for phrases to move where none could pay.

    However the words are moved, those with no partner must still be edited. A move costs one edit itself, so it can
    only pay if the plain edit distance is at least two more than that.
    """
    ours, theirs = translation.split(), reference.split()
    unavoidable = max(len(ours), len(theirs)) - (Counter(ours) & Counter(theirs)).total()
    if (distance := Levenshtein.distance(ours, theirs)) <= min(unavoidable + 1, FEW_EDITS):
        return distance
    return _SACREBLEU.sentence_score(translation, [reference]).num_edits


def ter_of_totals(totals: NDArray[np.float64]) -> float:
    edits, wanted_length = totals
    return float(100 * (edits / wanted_length if wanted_length else edits > 0))
