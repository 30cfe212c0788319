"""Means and differences whose intervals respect that observations share subjects and sentences."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy import special

from revision.statistics.designs import difference_model, mean_model
from revision.statistics.estimates import LEVEL, Effect, Estimate, Z, mean_of, wilson
from revision.statistics.matrices import Indices
from revision.statistics.mixed import TINY, Model

LEAST_SUBJECTS, LEAST_SUBJECTS_A_CONDITION, LEAST_SENTENCES = 3, 2, 5
# Five sentences all change the same way by chance one time in 16, though a t test may call that certain.
LEAST_CHANGED = 6
_SUBJECT, _SENTENCE, _VALUE = map(attrgetter, ("subject", "sentence", "value"))


class Observation(NamedTuple):
    subject: Hashable
    sentence: Hashable
    value: float


def mean(observations: Sequence[Observation]) -> Effect:
    if not observations:
        return Effect()
    plain = Effect(_plain_mean(observations), n=len(observations))
    if not _has_enough(observations, LEAST_SUBJECTS):
        return plain
    return _fitted(mean_model(*_groups(observations)), observations) or plain


def crossed_change(changes: Sequence[Observation]) -> Effect:
    """Estimate the mean of the changes, and test it against zero."""
    if len({each.sentence for each in changes if each.value}) < LEAST_CHANGED:
        return Effect(mean_of(each.value for each in changes), n=len(changes))
    return mean(changes)


def crossed_share(observations: Sequence[Observation]) -> Estimate:
    """Estimate a share, with Wilson's interval for as many independent observations as would be this precise."""
    if not observations:
        return Estimate()
    n, rate = len(observations), _plain_mean(observations)
    if not _has_enough(observations, LEAST_SUBJECTS):
        return Estimate(rate, n=n)
    fitted = mean(observations)
    if fitted.low is None or fitted.high is None:
        effective = float(len({each.sentence for each in observations}))
    else:
        effective = min(n, rate * (1 - rate) * (2 * Z / (fitted.high - fitted.low)) ** 2)
    return Estimate(rate, *wilson(rate, effective), n)


def difference(first: Sequence[Observation], second: Sequence[Observation]) -> Effect:
    """Estimate the second condition's mean minus the first's, within subjects or between them."""
    both = [*first, *second]
    if not (first and second):
        return Effect(n=len(both))
    plain = Effect(_plain_mean(second) - _plain_mean(first), n=len(both))
    is_each_enough = all(_has_enough(each, LEAST_SUBJECTS_A_CONDITION) for each in (first, second))
    if not (is_each_enough and _has_enough(both, LEAST_SUBJECTS)):
        return plain
    return _fitted(difference_model(*_groups(both), np.arange(len(both)) >= len(first)), both) or plain


def paired(changes: Sequence[float]) -> Effect:
    """Estimate the mean change of independent sentences, by the paired t test."""
    n = len(changes)
    if np.count_nonzero(changes) < LEAST_CHANGED or (error := float(np.std(changes, ddof=1) / np.sqrt(n))) <= TINY:
        return Effect(mean_of(changes), n=n)
    value, margin = fmean(changes), float(-special.stdtrit(n - 1, LEVEL / 2) * error)
    return Effect(value, value - margin, value + margin, n, float(2 * special.stdtr(n - 1, -abs(value) / error)), n - 1)


def of_shares(effect: Effect) -> Effect:
    """Clip the interval of a difference of two shares, which cannot be more than 1 either way."""
    if effect.low is None or effect.high is None:
        return effect
    return replace(effect, low=max(effect.low, -1.0), high=min(effect.high, 1.0))


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Adjust p values for there being several tests, by Holm's method. A test that could not be made does not count."""
    ranked = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, index) in enumerate(ranked):
        adjusted[index] = highest = min(1.0, max(highest, p * (len(ranked) - rank)))
    return adjusted


def codes(labels: Iterable[Hashable]) -> Indices:
    """Number the labels in the order in which they first appear."""
    listed = list(labels)
    numbers = {label: number for number, label in enumerate(dict.fromkeys(listed))}
    return np.fromiter(map(numbers.__getitem__, listed), np.intp, len(listed))


def _plain_mean(observations: Sequence[Observation]) -> float:
    return fmean(list(map(_VALUE, observations)))


def _groups(observations: Sequence[Observation]) -> tuple[Indices, Indices]:
    return codes(map(_SUBJECT, observations)), codes(map(_SENTENCE, observations))


def _has_enough(observations: Sequence[Observation], least_subjects: int) -> bool:
    subjects, sentences = set(map(_SUBJECT, observations)), set(map(_SENTENCE, observations))
    return len(subjects) >= least_subjects and len(sentences) >= LEAST_SENTENCES


def _fitted(model: Model, observations: Sequence[Observation]) -> Effect | None:
    fit = model.fit(np.array([each.value for each in observations], dtype=float)[:, None])
    if fit.raised_error[0] <= TINY:
        return None
    value, margin = float(fit.estimate[0]), float(fit.margin(LEVEL)[0])
    return Effect(value, value - margin, value + margin, len(observations), float(fit.p()[0]), float(fit.df[0]))
