"""Whether one group's translations were acceptable more often than another's. Importing this loads SciPy."""

from collections.abc import Sequence
from itertools import combinations

from revision.reports.study.acceptability import observations
from revision.reports.study.figures import Comparison, Group
from revision.reports.study.graded import ORIGINAL, Graded
from revision.statistics import effects
from revision.statistics.effects import Observation
from revision.statistics.estimates import Effect


def comparisons(rows: Sequence[Graded], groups: Sequence[Group], has_subjects: bool) -> list[Comparison]:
    """Compare the groups.

    Comparisons with the original are one family of tests, and those among the rest are another.
    """
    observed = {group.key: observations(rows, group.key) for group in groups}

    def difference(first: str, second: str) -> Effect:
        if has_subjects and first != ORIGINAL:
            return effects.difference(observed[first], observed[second])
        earlier = {each.sentence: each.value for each in observed[first]}
        changes = [
            Observation(subject, sentence, value - earlier[sentence])
            for subject, sentence, value in observed[second]
            if sentence in earlier
        ]
        return effects.crossed_change(changes) if has_subjects else effects.paired([each.value for each in changes])

    pairs = list(combinations(groups, 2))
    split = len(groups) - 1 if has_subjects else 0
    found = []
    for family in (pairs[:split], pairs[split:]):
        differences = [effects.of_shares(difference(first.key, second.key)) for first, second in family]
        for (first, second), each, p in zip(family, differences, effects.holm([d.p for d in differences]), strict=True):
            early, late = first.acceptable.value, second.acceptable.value
            plain = None if early is None or late is None else late - early
            found.append(Comparison(first.label, second.label, each, p, plain))
    return found
