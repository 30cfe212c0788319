"""A study's translations with the grades that count."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from detection.measures.meaning import MeaningMeasure
from detection.measures.paper import PaperMeasure
from revision.studies.grading.hands import counting
from revision.studies.models import Grade, Judgement, Output, Study

ORIGINAL = Output.Version.ORIGINAL.value

Key = tuple[int, bool, bool | None]  # a grade's id, and whether the output was acceptable and kept its meaning


class Verdict(NamedTuple):
    rater: int
    grade: int
    markup_errors: list[str] | None
    is_acceptable: bool
    kept_meaning: bool | None


class Graded(NamedTuple):
    sentence: int
    card: int
    subject: str | None
    group: str
    has_reference: bool
    scores: dict[str, float | None]  # by measure
    verdicts: Sequence[Verdict]  # empty while it waits for a rater, and then the rest mean nothing
    # The share of its raters who accepted it. So a split verdict needs no rule, and every translation weighs the same.
    acceptable: float
    grade: float
    lost_meaning: bool


def load(study: Study, *, with_excluded: bool = False) -> list[Graded]:
    verdicts, of_output = _verdicts(study, Grade.objects.all() if with_excluded else counting())
    summed_up = cache(lambda own: _summed_up([verdicts[each] for each in own]))
    referenced = set(study.items.exclude(reference="").values_list("pk", flat=True))
    outputs = Output.objects.filter(study=study, card__isnull=False).order_by("pk")
    rows = outputs.values_list(
        "pk", "item", "card", "trial__participant__pseudonym", "trial__condition", "system", "version",
        "meaning_score", "c_measure",
    )  # fmt: skip
    return [
        Graded(
            item, card, subject, condition or system or version, item in referenced,
            {MeaningMeasure.name: meaning, PaperMeasure.name: paper}, *summed_up(tuple(of_output.get(pk, ()))),
        )
        for pk, item, card, subject, condition, system, version, meaning, paper in rows
    ]  # fmt: skip


def _summed_up(verdicts: Sequence[Verdict]) -> tuple[Sequence[Verdict], float, float, bool]:
    count = len(verdicts) or 1
    accepted, grades = sum(each.is_acceptable for each in verdicts), sum(each.grade for each in verdicts)
    lost = sum(each.kept_meaning is False for each in verdicts)
    return verdicts, accepted / count, grades / count, 2 * lost > count


def _verdicts(study: Study, counted: QuerySet[Grade]) -> tuple[dict[Key, Verdict], dict[int, list[Key]]]:
    """Read the distinct verdicts, and which of them each output has. A grade bears on many outputs."""
    finished = counted.filter(rater__study=study).exclude(finished_at=None)
    grades: dict[int, Any] = {row[0]: row[1:] for row in finished.values_list("pk", "rater", "value", "markup_errors")}
    judgements = Judgement.objects.filter(output__study=study)
    keys: dict[Key, Key] = {}  # so that each is kept once
    of_output = defaultdict(list)
    for row in judgements.values_list("output", "grade", "is_acceptable", "kept_meaning").iterator():
        if row[1] in grades:
            of_output[row[0]].append(keys.setdefault(row[1:], row[1:]))
    return {key: Verdict._make([*grades[key[0]], *key[1:]]) for key in keys}, of_output
