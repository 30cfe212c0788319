"""How well a measure's scores tell acceptable translations from the rest, and where to draw the line."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from revision.statistics.bootstrap import bootstrap
from revision.statistics.effects import codes
from revision.statistics.estimates import Estimate, Flagging, Prediction
from revision.statistics.matrices import Floats, Indices

LEAST_OF_EACH = 5  # acceptable translations, and unacceptable ones


class Case(NamedTuple):
    sentence: Hashable
    score: float
    grade: float
    acceptable: float  # the share of its raters who accepted it


def prediction(cases: Sequence[Case], threshold_in_use: float | None = None) -> Prediction:
    """Measure how well the scores predict acceptance.

    The suggested threshold maximises Youden's J. Intervals resample sentences, each with all its versions.
    """
    scores, grades, good = np.array([case[1:] for case in cases], dtype=float).reshape(-1, 3).T
    if min(good.sum(), (1 - good).sum()) < LEAST_OF_EACH:
        return Prediction(len(cases), Estimate(n=len(cases)))
    levels, level_of = np.unique(scores, return_inverse=True)

    def auc_and_threshold(drawn: Indices) -> list[float]:
        accepted, refused = (np.bincount(level_of, drawn * each) for each in (good, 1 - good))
        if not (accepted.any() and refused.any()):
            return [np.nan, np.nan]
        accepted, refused = accepted / accepted.sum(), refused / refused.sum()
        youden = np.cumsum(refused - accepted).round(12)[:-1]
        best = youden.argmax() if (youden > 0).any() else None
        threshold = np.nan if best is None else (levels[best] + levels[best + 1]) / 2
        return [accepted @ (np.cumsum(refused) - refused / 2), threshold]

    def flagging(threshold: float | None) -> Flagging | None:
        if threshold is None:
            return None
        return Flagging(threshold, *(float(np.average(scores < threshold, weights=each)) for each in (1 - good, good)))

    auc, threshold = bootstrap(auc_and_threshold, codes(case.sentence for case in cases))
    if auc.value is None:
        return Prediction(len(cases), auc)
    if (auc.value if auc.low is None else auc.low) <= 0.5:
        threshold = Estimate(n=len(cases))  # the best cut through noise is no advice
    spearman = float(np.corrcoef(_ranks(scores), _ranks(grades))[1, 0]) if len(levels) > 1 and np.ptp(grades) else None
    return Prediction(len(cases), auc, spearman, threshold, flagging(threshold.value), flagging(threshold_in_use))


def _ranks(values: Floats) -> Floats:
    """Give tied values their mean rank. `scipy.stats` does this too, but takes most of a second to import."""
    _, level_of, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[level_of]
