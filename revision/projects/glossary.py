"""A project's glossary: terms that the engine must leave alone, or translate in one fixed way."""

from collections.abc import Mapping

from django.db import transaction

from revision.checks import intake
from revision.projects.configuration import require_language
from revision.projects.models import Membership, Right, Term


@transaction.atomic
def set_term(member: Membership, text: str, translations: Mapping[str, str]) -> Term:
    member.require(Right.MANAGE)
    text, fixed = " ".join(text.split()), {tag: " ".join(each.split()) for tag, each in translations.items() if each}
    for language in fixed:
        require_language(member.project, language)
    intake.require_terms([*member.project.terms.exclude(text=text).values_list("text", flat=True), text])
    intake.require_terms(list(fixed.values()))
    return member.project.terms.update_or_create(text=text, defaults={"translations": fixed})[0]


def remove_term(member: Membership, term_id: int) -> None:
    member.require(Right.MANAGE)
    member.project.terms.filter(pk=term_id).delete()
