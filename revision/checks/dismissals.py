"""Saying that an underline is fine or a question is clear, and taking that back. The page and the API both do it so."""

from collections.abc import Collection

from revision.checks import presentation
from revision.checks.models import Check, Dismissal


def dismiss(check: Check, digest: str) -> None:
    Dismissal.objects.get_or_create(owner_id=check.owner_id, digest=digest)


def restore_underlines(check: Check, digests: Collection[str]) -> None:
    Dismissal.objects.filter(owner_id=check.owner_id, digest__in=digests).delete()


def reopen_questions(check: Check, digests: Collection[str]) -> None:
    """Ask these questions again. In a project, that undoes anyone's dismissal."""
    presentation.dismissals_of_questions(check).filter(digest__in=digests).delete()
