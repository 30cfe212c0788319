"""The dashboard, as the page, the API and the command all give it. Shares run from 0 to 1; None is missing."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _

from revision.statistics.estimates import Effect, Estimate


class Breakdown(models.TextChoices):
    PROJECT = "project", _("Project")
    ENGINE = "engine", _("Engine")
    LANGUAGE = "language", _("Language")
    PERSON = "person", _("Person")
    MONTH = "month", _("Month")


@dataclass(frozen=True)
class GradedRow:
    label: str
    before: Estimate
    after: Estimate
    change: Effect
    project_id: int | None  # of a row that is a project


@dataclass(frozen=True)
class GradedSection:
    """The graded figures of one scale. Scales are never pooled, nor scripts with people."""

    heading: str
    scale: str
    is_scripted: bool
    rows: list[GradedRow]


@dataclass(frozen=True)
class Change:
    """The share of sentences that got one verdict, before and after revision."""

    verdict: str
    before: float
    after: float


@dataclass(frozen=True)
class Passing:
    """The share that passed the automatic check. It counts every sentence, so it has no interval."""

    sentences: int
    before: float | None
    after: float | None
    others: list[Change]  # unsure, then failed


@dataclass(frozen=True)
class AutomaticRow:
    label: str
    revised: Passing
    everything: Passing | None  # None by person or month, which only a revised sentence has
    unpaired: int  # revised, but not judged in the same way both times
    now: dict[str, int]  # sentences by verdict, as in the queue, or else `corrected` or `waiting`
    project_id: int | None  # of a row that is a project


@dataclass(frozen=True)
class AutomaticSection:
    """Measures and thresholds are never pooled, nor stale results with current ones."""

    heading: str
    measure: str
    threshold: float
    is_stale: bool
    rows: list[AutomaticRow]


@dataclass(frozen=True)
class Expression:
    text: str
    language: str
    sentences: int


@dataclass(frozen=True)
class Rewrite:
    old: str
    new: str
    language: str
    times: int


@dataclass(frozen=True)
class Withheld:
    """What was flagged and accepted in projects whose words the viewer may not see."""

    expressions: int
    rewrites: int


@dataclass(frozen=True)
class Dashboard:
    by: str
    first_day: str | None  # of the period, as 2026-04-01
    last_day: str | None
    graded: list[GradedSection]
    automatic: list[AutomaticSection]
    expressions: list[Expression]
    rewrites: list[Rewrite]
    withheld: Withheld
