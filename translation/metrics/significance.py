"""Paired bootstrap resampling. sacreBLEU's cannot take NIST or METEOR, and finds a system unlike its own copy."""

import numpy as np

from translation.metrics.results import FEWEST_FOR_P
from translation.metrics.scores import Score

RESAMPLES = 1000
SEED = 12345


def signature(segments: int) -> str:
    if segments < FEWEST_FOR_P:
        return f"p: none, since a test of significance needs {FEWEST_FOR_P} segments"
    return f"p: paired bootstrap, {RESAMPLES} resamples, seed {SEED}"


def p_value(baseline: Score, other: Score) -> float | None:
    """Estimate the chance of so large a difference, either way, between two systems that are equally good."""
    chance = np.random.default_rng(SEED)
    if (size := len(baseline.counts)) < FEWEST_FOR_P:
        return None
    differences = np.empty(RESAMPLES)
    for number in range(RESAMPLES):
        draws = np.bincount(chance.integers(size, size=size), minlength=size)
        differences[number] = other.of_totals(draws @ other.counts) - baseline.of_totals(draws @ baseline.counts)
    as_large = abs(differences - differences.mean()) >= abs(other.value - baseline.value)
    return (int(as_large.sum()) + 1) / (RESAMPLES + 1)
