"""How many participants a study needs, found by running the results page's own test on simulated studies."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, comb
from typing import NamedTuple

import numpy as np

from revision.statistics import effects
from revision.statistics.designs import difference_model, mean_model
from revision.statistics.estimates import LEVEL
from revision.statistics.simulation import Layout, Variation, latin_square, outcomes

MOST_PARTICIPANTS, STUDIES = 200, 400
MOST_SENTENCES = 300  # more are simulated as this many, which errs towards more participants


class Point(NamedTuple):
    participants: int
    power: float


@dataclass(frozen=True)
class Plan:
    participants: int | None  # None if the most that were tried are too few
    curve: tuple[Point, ...]


@lru_cache(maxsize=256)
def suggest_participants(
    *, sentences: int, conditions: int, within: bool, baseline: float, gain: float, power: float = 0.8
) -> Plan:
    """Find how many participants it takes to detect that one condition's share of acceptable translations differs by
    `gain` from another's `baseline`.

    A lone condition is compared with the original sentences.
    """
    if not (0 < baseline < 1 and 0 < baseline + gain < 1 and gain and min(sentences, conditions) > 0):
        raise ValueError("Both shares must lie between 0 and 1 and differ, and there must be sentences and conditions.")
    tried: dict[int, float] = {}

    def suffices(squares: int) -> bool:
        layout = latin_square(squares * conditions, min(sentences, MOST_SENTENCES), conditions, within)
        tried[squares * conditions] = found = _power(layout, conditions, baseline, gain)
        return found >= power

    most = MOST_PARTICIPANTS // conditions
    enough = max(ceil(effects.LEAST_SUBJECTS / conditions), 1 if within else effects.LEAST_SUBJECTS_A_CONDITION)
    too_few = enough - 1
    while not (is_reached := suffices(enough)) and enough < most:
        too_few, enough = enough, min(2 * enough, most)
    # To within a tenth: the simulation's own error is no smaller.
    while is_reached and enough - too_few > max(1, enough // 10):
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if suffices(middle) else (middle, enough)
    return Plan(enough * conditions if is_reached else None, tuple(Point(*each) for each in sorted(tried.items())))


def _power(layout: Layout, conditions: int, baseline: float, gain: float) -> float:
    if layout.sentences.max() + 1 < (effects.LEAST_CHANGED if conditions == 1 else effects.LEAST_SENTENCES):
        return 0.0
    random, rates = np.random.default_rng(0), [baseline, baseline + gain]
    if conditions == 1:
        # Each original is by a writer of its own, and every revision of it is measured from it.
        is_revised = np.r_[np.zeros(layout.sentences.max() + 1, np.intp), np.ones_like(layout.subjects)]
        originals = np.unique(layout.sentences)
        subjects = np.r_[originals + layout.subjects.max() + 1, layout.subjects]
        both = Layout(subjects, np.r_[originals, layout.sentences], is_revised)
        values = outcomes(both, rates, Variation(), STUDIES, random)
        fit = mean_model(layout.subjects, layout.sentences).fit(values[len(originals) :] - values[layout.sentences])
    else:
        pair = layout.of_first_two()
        model = difference_model(pair.subjects, pair.sentences, pair.conditions == 1)
        fit = model.fit(outcomes(pair, rates, Variation(), STUDIES, random))
    level = LEVEL / max(1, comb(conditions, 2))  # Holm's strictest step
    return float(np.mean((fit.p() < level) & (fit.estimate * gain > 0)))
