"""A worker's side of a study: preparing it at launch, translating its answers, and dealing its cards."""

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from revision.jobs import turns
from revision.studies import dealing, scoring
from revision.studies.instruments import Instruments
from revision.studies.models import Condition, Item, Output, Study

ITEMS_A_TURN = 8


def advance_study(study: Study) -> bool:
    if study.stage == Study.Stage.PREPARING:
        if study.engine and (_analyse_some(study) or _score_some(study, study.outputs.all())):
            return False
        turns.record(study, stage=Study.Stage.REVISING if study.is_revision else Study.Stage.DEALING)
        return study.is_revision
    if study.stage == Study.Stage.REVISING:
        # As they come in, so that a later change of the engine cannot touch them.
        return not _score_some(study, study.outputs.all())
    if study.stage == Study.Stage.DEALING:
        if study.engine and _score_some(study, dealing.to_grade(study)):
            return False
        with transaction.atomic():
            turns.record(study)
            if dealing.deal_some(study):
                return False
            dealing.add_checks(study)
            turns.record(study, stage=Study.Stage.GRADING)
    return True


def _analyse_some(study: Study) -> bool:
    richest = Condition(study.conditions[-1] if study.conditions else Condition.UNAIDED)
    if richest == Condition.UNAIDED or not (items := list(study.items.filter(analysis__isnull=True)[:ITEMS_A_TURN])):
        return False
    instruments = Instruments(study, study.scope)
    analyses = instruments.analyse([item.text for item in items], richest)
    offers = instruments.suggest(analyses) if richest == Condition.REWRITES else [[] for _ in items]
    for item, analysis, suggestions in zip(items, analyses, offers, strict=True):
        item.analysis, item.suggestions = analysis, suggestions
    with transaction.atomic():
        turns.record(study)
        Item.objects.bulk_update(items, ["analysis", "suggestions"])
    return True


def _score_some(study: Study, outputs: QuerySet[Output]) -> bool:
    participants = study.participants.all()
    before = set(participants.values_list("pk", flat=True))
    try:
        return scoring.score_some(study, outputs)
    except IntegrityError:
        if before <= set(participants.values_list("pk", flat=True)):
            raise
        return True  # one withdrew, and took their scope with them
