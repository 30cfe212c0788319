"""The tag that puts the panel for a second opinion on a page."""

from django import template

from revision.checks import shown_opinions

register = template.Library()
register.inclusion_tag("check/second_opinion.html", name="second_opinion")(shown_opinions.panel)
