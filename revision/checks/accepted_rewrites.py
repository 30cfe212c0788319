"""Noting the rewrites that people take, so that they are offered again and counted."""

from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from revision.accounts.models import User
from revision.checks.models import AcceptedRewrite, FollowUp
from revision.engines.models import Scope

MOST_LOOKED_THROUGH, MOST_OFFERED_AGAIN = 1000, 2000


def to_offer_again(user: User, scope: Scope | None = None) -> list[tuple[str, str]]:
    """Return the old and new words of the latest edits that the user took outside projects, or anyone in this one."""
    earlier = Q(owner=user, scope=None) | (Q(scope__parent=scope.parent_id) if scope else Q())
    return list(AcceptedRewrite.objects.filter(earlier).order_by("-pk").values_list("old", "new")[:MOST_OFFERED_AGAIN])


def accept(user: User, follow_up: FollowUp, suggestion: dict[str, Any]) -> None:
    # The same name may be read another way for another person.
    if not suggestion["is_choice"] and (old := follow_up.sentence.text[suggestion["start"] : suggestion["end"]]):
        rewrite = {"scope": follow_up.sentence.parent.scope, "old": old, "new": suggestion["replacement"]}
        if not user.accepted_rewrites.filter(**rewrite, day=timezone.localdate()).update(times=F("times") + 1):
            user.accepted_rewrites.create(**rewrite)


def accept_wording(user: User, scope: Scope, wording: str, origin: str) -> None:
    """Accept the rewrite with this wording, if the user has been offered one."""
    own = FollowUp.objects.filter(sentence__parent__owner=user, sentence__parent__scope=scope)
    accept_among(user, own, wording, origin)


def accept_among(user: User, follow_ups: QuerySet[FollowUp], text: str, origin: str = "") -> bool:
    """Accept the latest of these rewrites that has this text, and any `origin` given. Tell whether there was one."""
    latest = follow_ups.exclude(kind=FollowUp.Kind.TABLE).select_related("sentence__parent").order_by("-advanced_at")
    for follow_up in latest[:MOST_LOOKED_THROUGH].iterator(chunk_size=20):
        for suggestion in follow_up.result or ():
            if suggestion["text"] == text and origin in ("", suggestion["origin"]):
                accept(user, follow_up, suggestion)
                return True
    return False
