"""A writer's latest checks, for the list on the empty check page."""

from collections.abc import Mapping
from typing import Any

from django.db.models.functions import Left, Length

from revision.accounts.models import User

MOST = 200
OPENING_CHARACTERS = 90


def checks_of(owner: User) -> list[Mapping[str, Any]]:
    """List the newest first. A message that was checked again as it stood is listed once."""
    own = owner.checks.filter(scope=None, comparison=None).order_by("-created_at")
    rows = own.annotate(opening=Left("text", OPENING_CHARACTERS), length=Length("text"))
    newest: dict[tuple[object, ...], Mapping[str, Any]] = {}
    for row in rows.values("pk", "opening", "length", "source", "target", "created_at")[:MOST]:
        newest.setdefault((row["opening"], row["length"], row["target"]), row)
    return list(newest.values())
