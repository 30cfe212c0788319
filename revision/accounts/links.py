"""One-time links that change an account: they set a new password, or confirm a mail address."""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from revision.accounts.models import AccountLink, User

Purpose = AccountLink.Purpose
BY_MAIL, BY_HAND = timedelta(hours=1), timedelta(days=1)


def prepare(user: User, purpose: str, *, address: str = "", author: User | None = None) -> AccountLink:
    """Make a link that nobody can use until `issue` gives it a secret."""
    link = AccountLink(user=user, purpose=purpose, address=address, author=author, stamp=user.get_session_auth_hash())
    link.issue()
    return link


def issue(link: AccountLink) -> str:
    """Give the link a new secret, start its lifetime, and return its path."""
    link.expires_at = timezone.now() + (BY_MAIL if link.address else BY_HAND)
    route = "accounts:reset" if link.purpose == Purpose.PASSWORD else "accounts:confirm-address"
    return reverse(route, args=[link.issue()])


@transaction.atomic
def password_link(user: User, author: User) -> str:
    """Make a link for an administrator to hand over, in place of any earlier one, and return its path."""
    user.links.exclude(author=None).delete()
    return issue(prepare(user, Purpose.PASSWORD, author=author))


def find(secret: str, purpose: str) -> AccountLink | None:
    found = AccountLink.objects.filter(digest=AccountLink.digest_of(secret), purpose=purpose)
    link = found.filter(expires_at__gt=timezone.now()).first()
    return link if link and link.holds else None


@transaction.atomic
def set_address(user: User, address: str) -> None:
    """Give the account an address that has been confirmed, or none. Every link that was mailed earlier ends."""
    user.links.exclude(address="").delete()
    user.email = address
    user.save(update_fields=["email"])


def expire() -> None:
    AccountLink.objects.filter(expires_at__lt=timezone.now(), created_at__lt=timezone.now() - BY_HAND).delete()
