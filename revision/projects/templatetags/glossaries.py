"""What the Check page and an underline's card show of the person's glossaries."""

from typing import Any

from django import template

from revision.accounts.models import User
from revision.checks.models import Check
from revision.projects import glossary
from revision.projects.models import Document, Right

register = template.Library()


@register.inclusion_tag("projects/glossary_choice.html")
def glossary_choice(user: User, chosen: int | None) -> dict[str, Any]:
    return {"usable": glossary.usable_by(user), "chosen": chosen}


@register.inclusion_tag("projects/underlined_term.html")
def underlined_term(user: User, check: Check, words: str, chosen: int | None) -> dict[str, Any]:
    """Offer the project that the sentence is in, or the one chosen on the page, or else each that has its languages."""
    if check.scope_id:
        chosen = Document.objects.filter(scope=check.scope_id).values_list("project", flat=True).first()
    projects = [each.project for each in glossary.usable_by(user) if Right.MANAGE in each.rights]
    owned = [each for each in projects if each.source == check.source and check.target in each.languages]
    own = [each for each in owned if each.pk == chosen]
    return {"owned": own if own or check.scope_id else owned, "check": check, "words": words.strip(" 　。、.,")}
