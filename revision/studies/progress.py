"""How far a study has come, and what it will cost."""

from collections import Counter
from typing import Any, TypedDict, cast

from django.db.models import Count, Q, QuerySet

from revision.engines import catalog
from revision.projects.documents.analysis import cost_range
from revision.projects.models import Project
from revision.studies.grading import decks, hands
from revision.studies.models import Condition, Guest, Participant, Rater, Study, Trial


class Progress(TypedDict):
    sentences: int
    outputs: int  # those that are to be graded
    untranslated: int
    working: int
    finished: int
    dropped: int
    withdrawn: int
    answers: int
    cards: int  # different translations
    grades_wanted: int
    grades: int
    raters: int
    excluded: int


class Cost(TypedDict):
    least: int  # characters, if nobody checks a wording
    most: int  # and if everybody uses every check, and every one fails; rewrites come on top


def of(study: Study) -> Progress:
    participants = Counter(study.participants.values_list("state", flat=True))
    raters = Counter(study.raters.exclude(consented_at=None).values_list("state", flat=True))
    outputs, cards = decks.to_grade(study), study.cards.filter(attention="").count()
    grades = hands.counting().filter(card__study=study, card__attention="").exclude(finished_at=None)
    return Progress(
        sentences=study.sentences.count(),
        outputs=outputs.count(),
        untranslated=study.outputs.filter(is_scored=False).count() if study.engine else 0,
        working=participants[Guest.State.WORKING],
        finished=participants[Guest.State.FINISHED],
        dropped=participants[Guest.State.DROPPED],
        withdrawn=study.withdrawals,
        answers=Trial.objects.filter(participant__study=study, item__is_practice=False)
        .exclude(answered_at=None)
        .count(),
        cards=cards,
        grades_wanted=cards * study.raters_an_item,
        grades=grades.count(),
        raters=raters.total(),
        excluded=raters[Guest.State.EXCLUDED],
    )


def _participants(study: Study) -> QuerySet[Participant]:
    answered = Q(trials__answered_at__isnull=False, trials__item__is_practice=False)
    return study.participants.annotate(done=Count("trials", filter=answered)).order_by("pk")


def _raters(study: Study) -> QuerySet[Rater]:
    graded = Q(grades__finished_at__isnull=False, grades__card__attention="")
    return study.raters.annotate(done=Count("grades", filter=graded)).order_by("pk")


def guests(study: Study, role: str) -> QuerySet[Any]:
    """List the participants or the raters, each with how many sentences or cards they have `done`."""
    return _participants(study) if role == "participant" else _raters(study)


def cost(study: Study) -> Cost | None:
    """Estimate what the study will cost, if its engine has a budget."""
    engine = catalog.all_engines().get(study.engine)
    if not (engine and engine.is_paid):
        return None
    texts = study.items.all() if study.is_revision else study.outputs.all()
    trip, search = cost_range(Project(source=study.source, measure=study.measure), cast(Any, texts))
    if not study.is_revision:
        return Cost(least=trip, most=trip)
    a_check = {Condition.UNAIDED.value: 0, Condition.BACK_TRANSLATION.value: trip}
    mean_check = sum(a_check.get(condition, search) for condition in study.conditions) / len(study.conditions)
    least = trip * (1 + study.slots)
    return Cost(least=least, most=round(least + search + study.slots * study.most_attempts * mean_check))
