"""Slowing down the guessing of passwords. Attempts are counted in the database, so every web process sees them."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from revision.accounts.models import SignInAttempt

MOST_ATTEMPTS, MINUTES = 10, 15


@transaction.atomic
def admit(username: str, address: str) -> bool:
    """Counts the attempt before the password is tried, so that guesses sent all at once count too."""
    SignInAttempt.objects.filter(created_at__lt=timezone.now() - timedelta(minutes=MINUTES)).delete()
    digest = _digest(username, address)
    if SignInAttempt.objects.filter(digest=digest).count() >= MOST_ATTEMPTS:
        return False
    SignInAttempt.objects.create(digest=digest)
    return True


def forgive(username: str, address: str) -> None:
    SignInAttempt.objects.filter(digest=_digest(username, address)).delete()


def _digest(username: str, address: str) -> str:
    # Keyed, since people type their password into the name box by mistake.
    return salted_hmac(__name__, f"{username}\0{address}", algorithm="sha256").hexdigest()
