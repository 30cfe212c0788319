"""The default search: a few batches of the subtrees that are expected to improve the best cover most."""

from collections.abc import Mapping, Sequence

import numpy as np

from detection.cover import Covers
from detection.measures.base import RoundTrip
from detection.search.candidates import candidates
from detection.search.evidence import Evidence, gather
from detection.search.forecast import LEVELS, Forecast, fitted_forecast
from detection.syntax.tree import Subtree, Tree

SUBTREES_A_PHRASE = 5.5
ROUNDS = 5
# Gains are counted in phrases: a phrase that goes from 0 to 1 adds one.
LEAST_GAIN = 0.025  # a subtree expected to add less is not worth its round trip
NEAR_MISS = 0.2  # one that falls this little short may still win once its neighbours are known
CROWDING = 0.6  # how much a chosen subtree discourages its near twins, which would mostly tell us the same


class BudgetedSearch:
    """The same sentence and engine always give the same search, whatever is already stored."""

    def __init__(self, forecast: Forecast | None = None) -> None:
        self._forecast = forecast or fitted_forecast()
        self.signature = f"budget-{SUBTREES_A_PHRASE:g}-{LEAST_GAIN:g}-{self._forecast.digest}"

    def admit(self, tree: Tree) -> None:
        pass

    def next_subtrees(self, tree: Tree, trips: Mapping[Subtree, RoundTrip], rounds_done: int) -> list[Subtree]:
        whole = trips[tree.whole]
        if rounds_done > ROUNDS or (whole.score == 1 and whole.is_exact):
            return []
        budget = int(SUBTREES_A_PHRASE * len(tree))
        if tree.count_subtrees() <= budget:
            return [subtree for subtree in tree.subtrees() if subtree not in trips]
        if singles := [1 << number for number in range(len(tree)) if 1 << number not in trips]:
            return singles  # with these, any other subtree can be completed to a cover
        covers = Covers(tree, {subtree: trip.score for subtree, trip in trips.items()})
        if not (pool := candidates(tree, trips, covers.best())):
            return []
        count = (budget - len(trips)) // (ROUNDS + 1 - rounds_done)
        return self.choose(pool, gather(tree, trips, covers, pool), count)

    def choose(self, pool: Sequence[Subtree], evidence: Evidence, count: int) -> list[Subtree]:
        held, size = evidence.held, evidence.held.sum(1)
        surplus = (LEVELS[1:] - evidence.needed[:, None]) * size[:, None]
        worth = NEAR_MISS * np.logaddexp(0, surplus / NEAR_MISS)
        gain = (self._forecast.chances(evidence.features)[:, 1:] * worth).sum(1)
        chosen: list[Subtree] = []
        while len(chosen) < count and gain[best := int(gain.argmax())] >= LEAST_GAIN:
            chosen.append(pool[best])
            shared = held @ held[best]
            gain *= np.exp(-CROWDING * np.square(shared / (size + size[best] - shared)))
            gain[best] = 0
        return chosen
