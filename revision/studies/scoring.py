"""A worker's side of outputs: translating them, and scoring them under both measures."""

from collections import defaultdict

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from detection.inquiry import Unit
from revision.engines.models import Scope
from revision.jobs import turns
from revision.studies.instruments import Instruments
from revision.studies.models import Output, Study
from translation.markup.fragments import parse

OUTPUTS_A_TURN = 64


def score_some(study: Study, outputs: QuerySet[Output]) -> bool:
    """False when none was left. The translations are stored with whoever wrote the text, and go when they go."""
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
