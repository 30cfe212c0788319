"""A study has items. Each translation of an item is an output, and identical outputs share the card that raters see."""

from revision.studies.models.design import Condition, Design, Scale
from revision.studies.models.grading import Card, Grade, Judgement, Output
from revision.studies.models.guests import Departure, Guest, Participant, Rater
from revision.studies.models.studies import Item, Study
from revision.studies.models.trials import Attempt, Trial

__all__ = [
    "Attempt",
    "Card",
    "Condition",
    "Departure",
    "Design",
    "Grade",
    "Guest",
    "Item",
    "Judgement",
    "Output",
    "Participant",
    "Rater",
    "Scale",
    "Study",
    "Trial",
]
