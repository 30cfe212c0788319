from django import template
from django.utils.translation import get_language_info, gettext_noop

register = template.Library()

gettext_noop("English")  # in our catalogue too, since Django's own Japanese for it means American English


@register.filter
def language(tag: str) -> str:
    """Return a language's name in the reader's language, or its tag if Django has no name for it."""
    try:
        info = get_language_info({"zh": "zh-hans"}.get(tag, tag.lower()))
    except KeyError:
        return tag
    return (
        str(info["name_translated"]) if info["code"].startswith(tag.lower()) else f"{info['name_translated']} ({tag})"
    )
