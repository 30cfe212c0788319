"""All that administrators can have. The page, the API and the command come here."""

from collections.abc import Sequence
from functools import cached_property

from django.db.models import Case, F, When
from django.utils.translation import gettext as _

from revision.checks.wording import MEASURES
from revision.reports import charts, files
from revision.reports.dashboard import acceptability, phrases
from revision.reports.dashboard.figures import AutomaticSection, Breakdown, Dashboard, GradedSection
from revision.reports.dashboard.selection import Selection
from revision.reports.meanings import VERDICTS, VERSIONS, of_values
from revision.reports.tables import Column, ExportTable, or_missing, time
from revision.statistics.estimates import Estimate

MOST_PHRASES = 20


class DashboardReport:
    def __init__(self, selection: Selection, by: str = Breakdown.PROJECT) -> None:
        self.selection, self.by = selection, Breakdown(by)
        self._first, self._last = (
            day.isoformat() if day else None for day in (selection.first_day, selection.last_day)
        )
        bounds = {"from": self._first, "to": self._last}
        self.prefix = "-".join(["dashboard", *(f"{word}-{day}" for word, day in bounds.items() if day)])

    @cached_property
    def figures(self) -> Dashboard:
        return Dashboard(
            self.by.value,
            self._first,
            self._last,
            acceptability.graded(self.selection, self.by),
            acceptability.automatic(self.selection, self.by),
            phrases.expressions(self.selection, MOST_PHRASES),
            phrases.rewrites(self.selection, MOST_PHRASES),
            phrases.withheld(self.selection),
        )

    @cached_property
    def files(self) -> dict[str, files.File]:
        others: dict[str, files.File] = {
            "summary.json": lambda: files.as_json(self.figures),
            "graded.svg": lambda: [graded_chart(self.figures.graded).encode()],
            "automatic.svg": lambda: [automatic_chart(self.figures.automatic).encode()],
        }
        return files.offer([self._graded_table(), self._automatic_table()], others)

    def _graded_table(self) -> ExportTable:
        study = "output__study__"
        columns = [
            Column("project", "text", f"{study}project__name", _("The project's name.")),
            Column("sentence", "integer", "output__item__sentence", _("The sentence's id.")),
            Column("language", "text", f"{study}target", _("The target language.")),
            Column("engine", "text", f"{study}engine", _("The engine's name.")),
            Column("person", "text", "output__reviser__username", _("Who last revised the sentence.")),
            time("revised_at", "output__revised_at", _("When it was last revised.")),
            Column("study", "integer", "output__study", _("The study's number.")),
            Column("scripted", "boolean", f"{study}is_scripted", _("Scripts took part, not people.")),
            Column("version", "text", "output__version", of_values(VERSIONS)),
            Column("rater", "text", "grade__rater__pseudonym", _("The rater's pseudonym.")),
            Column("scale", "text", f"{study}scale", _("five: 1 to 5. four: Poor = 1 to Excellent = 4.")),
            Column("grade", "integer", "grade__value", _("Higher is better.")),
            Column("kept_meaning", "boolean", "kept_meaning", _("Missing if the sentence was not changed.")),
            Column("acceptable", "boolean", "is_acceptable", _("Graded 3 or more, and the meaning not lost.")),
            Column("project_id", "integer", f"{study}project", _("The project's number, since names can repeat.")),
        ]
        return ExportTable("graded", columns, self.selection.judgements)

    def _automatic_table(self) -> ExportTable:
        before = _("Of the original. Missing if it was not judged in the same way.")
        after = _("Of that revision. Missing if there was nothing to check.")
        verdicts, verdict_before = of_values(VERDICTS), acceptability.comparable("verdict_before")
        revised_on = Case(When(revision__gt=0, then=F("day")))
        columns = [
            Column("project", "text", "project__name", _("The project's name.")),
            Column("sentence", "integer", "sentence", _("The sentence's id.")),
            Column("language", "text", "language", _("The target language.")),
            Column("engine", "text", "engine", _("The engine's name.")),
            Column("person", "text", "person__username", _("Who last revised the sentence.")),
            Column("month", "text", revised_on, _("When it was last revised."), "{:%Y-%m}".format),
            Column("measure", "text", "measure", of_values(MEASURES)),
            Column("threshold", "number", "threshold", _("A score below it does not pass.")),
            Column("revision", "integer", "revision", _("The latest that was analysed; 0 is the original.")),
            Column("score_before", "number", acceptability.comparable("score_before"), before),
            Column("passed_before", "boolean", verdict_before, before, _has_passed),
            Column("score_after", "number", "score_after", after),
            Column("passed_after", "boolean", "verdict_after", after, _has_passed),
            Column("verdict_before", "text", verdict_before, f"{before} {verdicts}", or_missing),
            Column("verdict_after", "text", "verdict_after", f"{after} {verdicts}", or_missing),
            Column("method", "text", "method", _("It is the same for rows that were judged in the same way.")),
            Column("project_id", "integer", "project", _("The project's number, since names can repeat.")),
            Column("day", "text", "day", _("When it was last revised, or else imported. A period goes by this."), str),
        ]
        return ExportTable("automatic", columns, self.selection.outcomes)


def _has_passed(verdict: str) -> bool | None:
    return verdict == "passed" if verdict else None


def graded_chart(sections: Sequence[GradedSection]) -> str:
    panels = [
        charts.Panel(section.heading, [charts.ChartRow(row.label, [row.before, row.after]) for row in section.rows])
        for section in sections
    ]
    return charts.shares(_("Acceptable translations, with confidence intervals (95%)"), panels, _series())


def automatic_chart(sections: Sequence[AutomaticSection]) -> str:
    panels = [
        charts.Panel(
            section.heading,
            [
                charts.ChartRow(row.label, [Estimate(row.revised.before), Estimate(row.revised.after)])
                for row in section.rows
            ],
        )
        for section in sections
    ]
    return charts.shares(_("Revised sentences that pass the check"), panels, _series())


def _series() -> list[str]:
    return [_("Before revision"), _("After revision")]
