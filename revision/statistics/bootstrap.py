"""The percentile bootstrap, seeded so that a page and its export agree."""

from collections.abc import Callable, Sequence

import numpy as np

from revision.statistics.estimates import LEVEL, Estimate
from revision.statistics.matrices import Indices

RESAMPLES, LEAST_CLUSTERS = 500, 10


def bootstrap(statistics: Callable[[Indices], Sequence[float]], clusters: Indices) -> list[Estimate]:
    """Estimate some statistics with their intervals, by resampling whole clusters.

    `statistics` is given how often each observation was drawn, and answers NaN for what it cannot compute.

    Too few clusters for an interval give no value either, since nothing would show how little it means.
    """
    n, count = len(clusters), int(clusters.max()) + 1
    values = [None if np.isnan(value) else float(value) for value in statistics(np.ones(n, dtype=np.intp))]
    if count < LEAST_CLUSTERS:
        return [Estimate(n=n) for _ in values]
    random = np.random.default_rng(0)
    draws = (np.bincount(random.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
    estimates = []
    for value, column in zip(values, np.array([statistics(draw[clusters]) for draw in draws]).T, strict=True):
        defined = column[~np.isnan(column)]
        # Where resamples never differ, an interval of no width would claim certainty.
        is_usable = value is not None and len(defined) > RESAMPLES * (1 - LEVEL) and np.ptp(defined) > 0
        low, high = map(float, np.quantile(defined, [LEVEL / 2, 1 - LEVEL / 2])) if is_usable else (None, None)
        estimates.append(Estimate(value, low, high, n))
    return estimates
