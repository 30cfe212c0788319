"""All that can be had of one study. The page, the API and the command come here."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from revision.reports import charts, files
from revision.reports.study.figures import Results
from revision.reports.study.kept_results import results_of
from revision.reports.study.tables import tables
from revision.studies.models import Scale, Study
from translation.formats.streams import Cell, Sheet


class StudyReport:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.prefix = f"{'scripted-' * study.is_scripted}study-{study.pk}"

    @cached_property
    def figures(self) -> Results:
        return results_of(self.study)

    @cached_property
    def files(self) -> dict[str, files.File]:
        others: dict[str, files.File] = {
            "results.json": lambda: files.as_json(self.figures),
            "acceptability.svg": lambda: [self.acceptability_chart().encode()],
            "grades.svg": lambda: [self.grades_chart().encode()],
        }
        sheets = []
        if frozen := self.study.frozen:
            frozen = frozen | ({"amendments": self.study.amendments} if self.study.amendments else {})
            others = {"design.json": lambda: files.as_json(frozen)} | others
            sheets = [Sheet("design", ["setting", "value"], list(_flattened(frozen)))]
        return files.offer(tables(self.study), others, sheets)

    def acceptability_chart(self) -> str:
        rows = [charts.ChartRow(group.label, [group.acceptable]) for group in self.figures.groups]
        return charts.shares(
            _("Acceptable translations, with confidence intervals (95%)"), [charts.Panel(self._source, rows)]
        )

    def grades_chart(self) -> str:
        rows = {group.label: [each.count for each in group.grades] for group in self.figures.groups}
        return charts.distributions(_("Distribution of grades"), self._source, self.study.grade_names, rows)

    @property
    def _source(self) -> str:
        return graders(self.study.scale, self.study.is_scripted)


def graders(scale: str, is_scripted: bool) -> str:
    who = _("Scripted grades, not by people") if is_scripted else _("Grades by people")
    return f"{who}: {Scale(scale).label}"


def _flattened(value: Any, path: str = "") -> Iterator[list[Cell]]:
    if isinstance(value, dict | list) and value:
        for key, each in value.items() if isinstance(value, dict) else enumerate(value, start=1):
            yield from _flattened(each, f"{path}.{key}" if path else str(key))
    else:
        yield [path, value if isinstance(value, str) else json.dumps(value)]
