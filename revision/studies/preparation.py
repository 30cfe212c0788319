"""A worker's side of a study: preparing it at launch, translating and scoring its outputs, and dealing its cards."""

from collections import defaultdict

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from detection.inquiry import Unit
from revision.engines.models import Scope
from revision.jobs import turns
from revision.studies.grading import decks
from revision.studies.instruments import Instruments
from revision.studies.models import Condition, Item, Output, Study
from translation.markup.fragments import parse

ITEMS_A_TURN = 8
OUTPUTS_A_TURN = 64


def advance_study(study: Study) -> bool:
    if study.stage == Study.Stage.PREPARING:
        if study.engine and (_analyse_some(study) or _score_some(study, study.outputs.all())):
            return False
        turns.record(study, stage=Study.Stage.REVISING if study.has_participants else Study.Stage.DEALING)
        return study.has_participants
    if study.stage == Study.Stage.REVISING:
        # As they come in, so that a later change of the engine cannot touch them.
        return not _score_some(study, study.outputs.all())
    if study.stage == Study.Stage.DEALING:
        if study.engine and _score_some(study, decks.to_grade(study)):
            return False
        with transaction.atomic():
            turns.record(study)
            if decks.deal_some(study):
                return False
            decks.add_checks(study)
            turns.record(study, stage=Study.Stage.GRADING)
    return True


def _score_batch(study: Study, outputs: QuerySet[Output]) -> bool:
    """Translate and score some outputs, or return False if none was left.

    The translations are stored with whoever wrote the text, and go when they go.
    """
    owner = Coalesce("trial__participant__scope", "item__sentence__document__scope", "study__scope")
    waiting = list(outputs.filter(is_scored=False).annotate(owner=owner).order_by("pk")[:OUTPUTS_A_TURN])
    by_scope: dict[int, list[Output]] = defaultdict(list)
    for output in waiting:
        by_scope[output.owner].append(output)
    for scope in Scope.objects.filter(pk__in=by_scope):
        _score(Instruments(study, scope), by_scope[scope.pk])
        with transaction.atomic():
            turns.record(study)
            unscored = Output.objects.filter(is_scored=False)
            unscored.bulk_update(by_scope[scope.pk], ["translation", "meaning_score", "c_measure", "is_scored"])
    return bool(waiting)


def _score(instruments: Instruments, outputs: list[Output]) -> None:
    units = {output: unit for output in outputs if (unit := _unit(output))}
    distinct = list(dict.fromkeys(units.values()))
    analyses = dict(zip(distinct, instruments.score(distinct), strict=True))
    for output in outputs:
        output.is_scored = True
        if output in units:
            analysis = analyses[units[output]]
            if not output.system:
                output.translation = analysis["translation"].replace("\0", "")
            if analysis["verdict"] != "unchecked":
                output.meaning_score, output.c_measure = analysis["score"], analysis["c_measure"]


def _unit(output: Output) -> Unit | None:
    if output.system:
        # Without a translation of its own, the engine's would be judged in its place.
        given = parse(output.translation).text.strip()
        return Unit(parse(output.text).text, given) if given else None
    return Unit(output.text)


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
        return _score_batch(study, outputs)
    except IntegrityError:
        if before <= set(participants.values_list("pk", flat=True)):
            raise
        return True  # one withdrew, and took their scope with them
