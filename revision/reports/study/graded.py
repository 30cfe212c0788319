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
    verdicts: Sequence[Verdict]  # empty while it waits for a rater

    @property
    def acceptable(self) -> float:
        """Return the share of its raters who accepted it.

        So a split verdict needs no rule, and every translation weighs the same.
        """
        return sum([each.is_acceptable for each in self.verdicts]) / len(self.verdicts)

    @property
    def grade(self) -> float:
        return sum([each.grade for each in self.verdicts]) / len(self.verdicts)

    @property
    def lost_meaning(self) -> bool:
        return 2 * [each.kept_meaning for each in self.verdicts].count(False) > len(self.verdicts)


def load(study: Study, *, with_excluded: bool = False) -> list[Graded]:
    verdicts = _verdicts(study, Grade.objects.all() if with_excluded else counting())
    referenced = set(study.items.exclude(reference="").values_list("pk", flat=True))
    outputs = Output.objects.filter(study=study, card__isnull=False).order_by("pk")
    rows = outputs.values_list(
        "pk", "item", "card", "trial__participant__pseudonym", "trial__condition", "system", "version",
        "meaning_score", "c_measure",
    )  # fmt: skip
    return [
        Graded(
            item, card, subject, condition or system or version, item in referenced,
            {MeaningMeasure.name: meaning, PaperMeasure.name: paper}, verdicts.get(pk, ()),
        )
        for pk, item, card, subject, condition, system, version, meaning, paper in rows
    ]  # fmt: skip


def _verdicts(study: Study, counted: QuerySet[Grade]) -> dict[int, list[Verdict]]:
    """Read the verdicts on each output. A grade bears on many outputs, so it is read and kept once."""
    finished = counted.filter(rater__study=study).exclude(finished_at=None)
    grades: dict[int, Any] = {row[0]: row[1:] for row in finished.values_list("pk", "rater", "value", "markup_errors")}

    @cache
    def verdict(grade: int, is_acceptable: bool, kept_meaning: bool | None) -> Verdict:
        rater, value, markup_errors = grades[grade]
        return Verdict(rater, value, markup_errors, is_acceptable, kept_meaning)

    judgements = Judgement.objects.filter(output__study=study)
    verdicts = defaultdict(list)
    for row in judgements.values_list("output", "grade", "is_acceptable", "kept_meaning"):
        if row[1] in grades:
            verdicts[row[0]].append(verdict(*row[1:]))
    return verdicts
