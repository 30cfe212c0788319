"""What the Check page and an underline's card show of the person's glossaries."""

from typing import Any

from django import template

from revision import hooks
from revision.accounts.models import User
from revision.checks.models import Check

register = template.Library()


@register.inclusion_tag("check/glossary_choice.html")
def glossary_choice(user: User, chosen: int | None) -> dict[str, Any]:
    return {"usable": hooks.usable_glossaries(user), "chosen": chosen}


@register.inclusion_tag("check/underlined_term.html")
def underlined_term(user: User, check: Check, words: str, chosen: int | None) -> dict[str, Any]:
    owned = hooks.projects_to_add_term_to(user, check, chosen)
    return {"owned": owned, "check": check, "words": words.strip(" 　。、.,")}
