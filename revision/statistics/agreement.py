"""How far raters agree."""

from collections.abc import Iterable, Sequence

import numpy as np

from revision.statistics.bootstrap import bootstrap
from revision.statistics.estimates import Estimate
from revision.statistics.matrices import Floats, Indices


def ordinal_alpha(units: Iterable[Sequence[int]]) -> Estimate:
    """Estimate Krippendorff's alpha from the grades that each thing was given. `n` counts those with two or more."""
    pairable = [grades for grades in units if len(grades) > 1]
    if not pairable:
        return Estimate()
    values = sorted({grade for grades in pairable for grade in grades})
    counts = np.array([[grades.count(value) for value in values] for grades in pairable])
    # Each unit's pairs of grades by different raters, weighed so that every grade counts once in all.
    pairs = counts[:, :, None] * (counts[:, None, :] - np.eye(len(values))) / (counts.sum(axis=1) - 1)[:, None, None]

    def alpha(drawn: Indices) -> list[float]:
        return [_alpha(np.tensordot(drawn, pairs, 1))]

    return bootstrap(alpha, np.arange(len(pairable)))[0]


def _alpha(coincidences: Floats) -> float:
    """Alpha is one less the ratio of the disagreement that was seen to that of grades paired by chance."""
    totals = coincidences.sum(axis=0)
    if np.count_nonzero(totals) < 2:
        return np.nan  # with one grade in use, no disagreement was possible
    ranks = np.cumsum(totals) - totals / 2  # two ordinal grades are as far apart as their middle ranks
    distances = np.subtract.outer(ranks, ranks) ** 2
    return float(1 - (totals.sum() - 1) * (coincidences * distances).sum() / (totals @ distances @ totals))
