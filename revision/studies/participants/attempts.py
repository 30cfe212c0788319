"""A worker's side of an attempt. The underlines are published first, and the rewrites in a second turn."""

from revision.jobs import turns
from revision.studies.instruments import Instruments
from revision.studies.models import Attempt, Condition


def advance_attempt(attempt: Attempt) -> bool:
    participant, condition = attempt.trial.participant, Condition(attempt.trial.condition)
    instruments = Instruments(participant.study, participant.scope)
    if attempt.analysis is None:
        [analysis] = instruments.analyse([attempt.text], condition)
        turns.record(attempt, analysis=analysis)
        return not (condition == Condition.REWRITES and analysis["flagged"])
    turns.record(attempt, suggestions=instruments.suggest([attempt.analysis])[0])
    return True
