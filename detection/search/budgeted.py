"""The default search: a few batches of the subtrees most likely to belong to the best cover."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from detection.cover import Covers
from detection.measures.base import RoundTrip
from detection.search.candidates import Floats, candidates, features, membership
from detection.syntax.tree import Subtree, Tree

WEIGHTS_FILE = Path(__file__).with_name("weights.json")  # written by benchmarks/fit_search.py
SUBTREES_A_PHRASE = 5
ROUNDS = 4
CROWDING = 1.0

Weights = Sequence[Floats]


class BudgetedSearch:
    """The same sentence and engine always give the same search, whatever is already stored."""

    def __init__(self, weights: Weights | None = None) -> None:
        self._weights = weights or _fitted_weights()
        digest = hashlib.sha256(b"".join(layer.tobytes() for layer in self._weights)).hexdigest()[:6]
        self.signature = f"budget-{SUBTREES_A_PHRASE}x{ROUNDS}-{digest}"

    def admit(self, tree: Tree) -> None:
        pass

    def next_subtrees(self, tree: Tree, trips: Mapping[Subtree, RoundTrip], rounds_done: int) -> list[Subtree]:
        whole = trips[tree.whole]
        if whole.score == 1 and whole.is_exact:
            return []  # no cover can beat it
        budget = int(SUBTREES_A_PHRASE * len(tree))
        if tree.count_subtrees() <= budget:
            return [subtree for subtree in tree.subtrees() if subtree not in trips]
        singles = [1 << number for number in range(len(tree))]
        if rounds_done == 0:
            return singles
        if rounds_done > ROUNDS:
            return []
        covers = Covers(tree, {subtree: trip.score for subtree, trip in trips.items()})
        pool = candidates(tree, trips, covers.best())
        promise = self.rank(features(tree, trips, covers, pool), tree, pool)
        return _spread(pool, promise, len(tree), (budget - len(trips)) // (ROUNDS + 1 - rounds_done))

    def rank(self, rows: Floats, tree: Tree, pool: Sequence[Subtree]) -> Floats:
        return log_odds(self._weights, rows)


def log_odds(weights: Weights, rows: Floats) -> Floats:
    hidden, bias, output = weights
    return np.tanh(rows @ hidden + bias) @ output


def _spread(pool: Sequence[Subtree], promise: Floats, length: int, count: int) -> list[Subtree]:
    """The most promising, but not all from one corner: near twins would mostly tell us the same."""
    held = membership(pool, length)
    size = held.sum(1)
    chosen = []
    for _ in range(min(count, len(pool))):
        best = int(promise.argmax())
        chosen.append(pool[best])
        shared = held @ held[best]
        promise = promise - CROWDING * (shared / (size + size[best] - shared)) ** 2
        promise[best] = -np.inf
    return chosen


@cache
def _fitted_weights() -> Weights:
    return [np.array(layer, np.float32) for layer in json.loads(WEIGHTS_FILE.read_text())]
