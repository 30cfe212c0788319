"""One-time links that create an account, so that no mail server is needed."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from revision.accounts.models import Invitation, User

LIFETIME = timedelta(days=7)


def invite(*, administrator: bool) -> str:
    """Make an invitation, and return the path of its link."""
    # From this app's routes alone, since the site's would take a command a second to import.
    return reverse("join", "revision.accounts.urls", args=[Invitation(for_administrator=administrator).issue()])


def invite_first_user() -> str | None:
    """Make the first administrator's link, in place of an earlier start's.

    Return None once there is an administrator.
    """
    if User.objects.filter(is_staff=True).exists():
        return None
    Invitation.objects.filter(for_administrator=True).delete()
    return invite(administrator=True)


def open_invitation(secret: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(digest=Invitation.digest_of(secret), created_at__gt=timezone.now() - LIFETIME)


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
