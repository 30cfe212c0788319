"""The time and work that each condition took, from the participants who finished. Importing this loads SciPy."""

from dataclasses import replace
from math import exp, log
from statistics import median

from revision.reports.study.figures import Effort
from revision.statistics import effects
from revision.statistics.effects import Observation
from revision.statistics.estimates import Effect, Estimate, mean_of
from revision.studies.models import Condition, Guest, Study, Trial

LEAST_SECONDS = 0.1  # zero has no logarithm
COUNTS = ["attempt_count", "edits", "suggestions_seen", "suggestions_taken"]


def effort(study: Study) -> list[Effort]:
    """Sum up each condition's time and edits. Times are skewed, so they are modelled as logarithms."""
    answered = Trial.objects.filter(
        participant__study=study,
        participant__state=Guest.State.FINISHED,
        item__is_practice=False,
        answered_at__isnull=False,
    )
    trials = list(answered.order_by("pk").values("condition", "participant", "item", "active_seconds", *COUNTS))
    found: list[Effort] = []
    first: list[Observation] = []
    for condition in study.conditions:
        own = [trial for trial in trials if trial["condition"] == condition]
        timed = [trial for trial in own if trial["active_seconds"] is not None]
        logs = [
            Observation(trial["participant"], trial["item"], log(max(trial["active_seconds"], LEAST_SECONDS)))
            for trial in timed
        ]
        first = first if found else logs
        typical = _exponential(effects.mean(logs))
        found.append(
            Effort(
                condition,
                str(Condition(condition).label),
                len(own),
                median(trial["active_seconds"] for trial in timed) if timed else None,
                Estimate(typical.value, typical.low, typical.high, typical.n),
                _exponential(effects.difference(first, logs)) if found else None,
                *(mean_of(trial[count] for trial in own if trial[count] is not None) for count in COUNTS),
            )
        )
    return found


def _exponential(effect: Effect) -> Effect:
    value, low, high = (None if each is None else exp(each) for each in (effect.value, effect.low, effect.high))
    return replace(effect, value=value, low=low, high=high)
