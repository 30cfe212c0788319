"""A verdict's sign, name and reliability, for every page that shows one."""

from django import template

from revision.checks import wording
from revision.checks.reliability import reliability_of

register = template.Library()
register.filter(reliability_of)


@register.filter
def sign(verdict: str) -> str:
    return wording.SIGNS.get(verdict, "")


@register.filter
def verdict_name(verdict: str) -> str:
    return str(wording.VERDICTS.get(verdict, ""))


@register.simple_tag
def stale_notice() -> str:
    return str(wording.STALE)
