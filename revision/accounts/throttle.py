"""The guessing of passwords is slowed down. Attempts are counted in the database, so every web process sees them."""

from datetime import timedelta
from ipaddress import ip_network

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from revision.accounts.models import SignInAttempt

MOST_ATTEMPTS, MINUTES = 10, 15


def sender_of(request: HttpRequest) -> str:
    """Name where a request came from. One IPv6 subscriber has a whole network of addresses, which count as one."""
    address = request.META.get("REMOTE_ADDR", "")
    try:
        return str(ip_network((address, 64), strict=False)) if ":" in address else address
    except ValueError:
        return address


@transaction.atomic
def admit(username: str, address: str, most: int = MOST_ATTEMPTS) -> bool:
    """Count the attempt before the password is tried, so that guesses sent all at once count too."""
    SignInAttempt.objects.filter(created_at__lt=timezone.now() - timedelta(minutes=MINUTES)).delete()
    digest = _digest(username, address)
    if SignInAttempt.objects.filter(digest=digest).count() >= most:
        return False
    SignInAttempt.objects.create(digest=digest)
    return True


def forgive(username: str, address: str) -> None:
    SignInAttempt.objects.filter(digest=_digest(username, address)).delete()


def _digest(username: str, address: str) -> str:
    # Keyed, since people type their password into the name box by mistake.
    return salted_hmac(__name__, f"{username}\0{address}", algorithm="sha256").hexdigest()
