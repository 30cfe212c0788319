"""One-time links that create an account, so that no mail server is needed."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from revision import hooks
from revision.accounts.models import Invitation, User

LIFETIME = timedelta(days=7)


def invite(*, administrator: bool, author: User | None = None, note: str = "") -> str:
    """Make an invitation, and return the path of its link."""
    secret = Invitation(for_administrator=administrator, author=author, note=note).issue()
    # From this app's routes alone, since the site's would take a command a second to import.
    return reverse("join", "revision.accounts.urls", args=[secret])


def invite_first_user() -> str | None:
    """Make the first administrator's link, in place of an earlier start's.

    Return None once there is an administrator.
    """
    if User.objects.filter(is_staff=True).exists():
        return None
    Invitation.objects.filter(for_administrator=True).delete()
    return invite(administrator=True)


def open_invitation(secret: str) -> QuerySet[Invitation]:
    return _open_invitations().filter(digest=Invitation.digest_of(secret))


def by_kind() -> dict[str, QuerySet[Any]]:
    """Return every link that can still create an account, which those of projects can too."""
    return {"site": _open_invitations(), "project": hooks.open_project_invitations()}


def withdraw(kind: str, invitation_id: int) -> bool:
    """End an invitation, and return whether it was still open."""
    rows = by_kind().get(kind)
    return rows is not None and rows.filter(pk=invitation_id).delete()[0] > 0


@transaction.atomic
def accept(secret: str, user: User) -> bool:
    """Save the new user, unless the link has been used meanwhile."""
    invitation = open_invitation(secret).select_for_update().first()
    if invitation is None:
        return False
    user.is_staff = invitation.for_administrator
    user.save()
    invitation.delete()
    return True


def _open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(created_at__gt=timezone.now() - LIFETIME).order_by("pk")
