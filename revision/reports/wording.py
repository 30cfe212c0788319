"""Figures as text, for pages, charts and commands. What is missing is said to be so."""

from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from revision.reports.dashboard.figures import Withheld
from revision.reports.study.figures import Comparison
from revision.statistics.estimates import Estimate

Format = Callable[[float], str]

FORMATS: dict[str, Format] = {
    "percent": lambda value: f"{100 * value:.1f}".removesuffix(".0") + "%",
    "points": lambda value: f"{100 * value:+z.1f}".replace("-", "−"),
    "decimal": lambda value: f"{value:z.2f}".replace("-", "−"),
    "tenths": lambda value: f"{value:,.1f}",
    "p": lambda value: f"{value:.3f}" if value >= 0.001 else "< 0.001",
}
percent = FORMATS["percent"]


def number(value: float | None, style: str) -> str:
    return _("No data") if value is None else FORMATS[style](value)


def interval(estimate: Estimate, style: str) -> str:
    if estimate.low is None or estimate.high is None:
        return _("no interval") if estimate.value is not None else ""
    return f"[{FORMATS[style](estimate.low)}, {FORMATS[style](estimate.high)}]"


def estimate(found: Estimate, style: str) -> tuple[str, str]:
    """Write an estimate's value and its interval."""
    if found.value is None and found.n:
        return _("Too little data"), ""
    return number(found.value, style), interval(found, style)


def adjustment_note(comparisons: Sequence[Comparison]) -> str:
    """Explain why the differences are not those of the shares, if they are not."""
    if not any(each.is_adjusted for each in comparisons):
        return ""
    return _(
        "The groups do not hold the same sentences and people equally, as after a withdrawal or with answers or grades"
        " missing. Each difference compares like with like, so it need not equal the gap between two shares, and"
        " the differences need not add up."
    )


def withheld_note(withheld: Withheld) -> str:
    if not (withheld.expressions or withheld.rewrites):
        return ""
    return _(
        "Projects that do not share their words had %(expressions)s more expressions flagged, and %(rewrites)s more"
        " rewrites accepted. An owner can share them in the project's settings."
    ) % {"expressions": f"{withheld.expressions:,}", "rewrites": f"{withheld.rewrites:,}"}
