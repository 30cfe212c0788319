import re

from django import template
from django.utils.html import format_html, format_html_join

from translation.markup.fragments import TAG

register = template.Library()


@register.filter
def tags_marked(text: str) -> str:
    """Mark the tags in a text letter for letter, broken or not, since raters judge the tags too."""
    pieces = enumerate(re.split(f"({TAG})", text))
    return format_html_join("", "{}", ([format_html("<code>{}</code>", p) if n % 2 else p] for n, p in pieces))
