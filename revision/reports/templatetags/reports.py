from collections.abc import Sequence

from django import template
from django.utils.html import format_html

from revision.reports import wording
from revision.reports.study.figures import Comparison
from revision.statistics.estimates import Estimate

register = template.Library()


@register.filter
def figure(value: Estimate | float | None, style: str = "percent") -> str:
    text, interval = (
        wording.estimate(value, style) if isinstance(value, Estimate) else (wording.number(value, style), "")
    )
    if (value.value if isinstance(value, Estimate) else value) is None:
        return format_html('<span class="missing">{}</span>', text)
    return format_html('{} <small class="interval">{}</small>', text, interval) if interval else text


@register.filter
def adjustment_note(comparisons: Sequence[Comparison]) -> str:
    return wording.adjustment_note(comparisons)
