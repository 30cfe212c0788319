"""Logistic regression over named signals."""

from collections.abc import Collection, Mapping

import numpy as np

from detection.measures.meaning.signals import Column
from detection.measures.meaning.weights import BIAS, Linear

NEWTON_STEPS = 8
DIGITS = 3


def fit(signals: Mapping[str, Column], labels: Column, ridge: float, free: Collection[str] = ()) -> Linear:
    """Only the `free` signals may weigh below zero: a sign of trouble that raised the score would not travel well."""
    names = list(signals)
    while True:
        weights = _newton({name: signals[name] for name in names}, labels, ridge)
        if not (negative := [name for name in names if weights[name] < 0 and name not in free]):
            return _rescaled(weights, signals, labels)
        names.remove(min(negative, key=lambda name: weights[name] * signals[name].std()))


def _rescaled(weights: Linear, signals: Mapping[str, Column], labels: Column) -> Linear:
    """A heavy ridge spreads the weight over signals that agree, but flattens the chances. This restores their range."""
    log_odds = np.sum([weight * signals[name] for name, weight in weights.items() if name != BIAS], axis=0)
    line = _newton({"scale": log_odds}, labels, 0)
    scaled = {name: weight * line["scale"] for name, weight in weights.items()} | {BIAS: line[BIAS]}
    return {name: round(weight, DIGITS) for name, weight in scaled.items()}


def _newton(signals: Mapping[str, Column], labels: Column, ridge: float) -> Linear:
    raw = np.stack(list(signals.values()), axis=1)
    centre, spread = raw.mean(0), raw.std(0) + 1e-9
    rows = np.c_[(raw - centre) / spread, np.ones(len(raw))]
    penalty = np.diag([ridge * len(rows)] * len(signals) + [0])
    weights = np.zeros(rows.shape[1])
    for _ in range(NEWTON_STEPS):
        predicted = 0.5 + 0.5 * np.tanh(rows @ weights / 2)
        curvature = (rows.T * predicted * (1 - predicted)) @ rows + penalty
        weights -= np.linalg.solve(curvature, rows.T @ (predicted - labels) + penalty @ weights)
    slopes = weights[:-1] / spread
    fitted = zip([*signals, BIAS], [*slopes, weights[-1] - slopes @ centre], strict=True)
    return {name: float(weight) for name, weight in fitted}
