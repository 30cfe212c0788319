"""What every statistic returns, and the interval of a plain share."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean

LEVEL = 0.05
Z = NormalDist().inv_cdf(1 - LEVEL / 2)


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval. Whatever the data cannot give is None."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    n: int = 0


@dataclass(frozen=True)
class Effect(Estimate):
    p: float | None = None
    df: float | None = None


@dataclass(frozen=True)
class Flagging:
    """What follows from flagging every score below a threshold."""

    threshold: float
    caught: float  # the share of unacceptable translations flagged
    false_alarms: float  # and of acceptable ones


@dataclass(frozen=True)
class Prediction:
    n: int
    auc: Estimate
    spearman: float | None = None
    threshold: Estimate = Estimate()
    suggested: Flagging | None = None
    in_use: Flagging | None = None


def mean_of(values: Iterable[float]) -> float | None:
    present = list(values)
    return fmean(present) if present else None


def share(successes: float, n: int) -> Estimate:
    """Estimate a share from observations that are independent of one another."""
    return Estimate(successes / n, *wilson(successes / n, n), n) if n else Estimate()


def wilson(rate: float, n: float) -> tuple[float, float]:
    """Compute Wilson's interval.

    SciPy's takes only whole counts, but a split verdict counts in part, and an effective n is never whole.
    """
    centre, margin = 2 * n * rate + Z**2, Z * sqrt(Z**2 + 4 * n * rate * (1 - rate))
    low, high = ((centre + sign * margin) / (2 * (n + Z**2)) for sign in (-1, 1))
    return (low if rate > 0 else 0.0), (high if rate < 1 else 1.0)
