"""Which account a person gets when the organisation's OpenID Connect provider vouches for them.

An account is found by the provider's own id for the person, never by a name or an address, so none can be taken over.
"""

from collections.abc import Mapping
from itertools import count
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from revision.accounts.forms import SUSPENDED
from revision.accounts.models import Identity, User
from translation.errors import UserError

Claims = Mapping[str, Any]
LONGEST_NAME = 140  # which leaves room for a number


@transaction.atomic
def account_for(claims: Claims) -> User:
    """Return the person's account, which their first visit creates."""
    address = _allowed_address(claims)
    if identity := Identity.objects.filter(**_key(claims)).first():
        if not identity.user.is_active:
            raise UserError(str(SUSPENDED))
        return identity.user
    if other := User.objects.filter(email__iexact=address).order_by("is_active").first():
        if not other.is_active:
            raise UserError(str(SUSPENDED))
        raise UserError(_("An account already has this address. Sign in with its password, and connect it on Account."))
    user = User.objects.create_user(_free_name(address), address)
    Identity.objects.create(user=user, **_key(claims))
    return user


@transaction.atomic
def connect(user: User, claims: Claims) -> None:
    """Let someone who is signed in use the provider from now on."""
    address = _allowed_address(claims)
    if Identity.objects.get_or_create(**_key(claims), defaults={"user": user})[0].user != user:
        raise UserError(_("That sign-in already belongs to another account here."))
    User.objects.filter(pk=user.pk, email="").update(email=address)


def _key(claims: Claims) -> dict[str, str]:
    return {"issuer": claims["iss"], "subject": claims["sub"]}


def _allowed_address(claims: Claims) -> str:
    address = str(claims.get("email") or "")
    if "@" not in address or claims.get("email_verified") not in (True, "true"):
        raise UserError(_("Your organisation has not verified a mail address for you, so you cannot sign in this way."))
    if address.rpartition("@")[2].lower() not in settings.ORIKAESHI_OIDC_DOMAINS:
        raise UserError(_("%(address)s is not in a domain that may sign in here.") % {"address": address})
    return address


def _free_name(address: str) -> str:
    stem = User.normalize_username(address.lower())[:LONGEST_NAME]
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if not User.objects.filter(username__iexact=name).exists())
