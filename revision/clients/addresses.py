"""Telling whose program has sent a request. A browser's session never counts, since any site may send one."""

import re

from django.http import HttpRequest

from revision.accounts.models import ApiToken, Secret, User
from revision.clients.models import Address

_PERSONAL_PATH = re.compile(r"/lt/([^/]+)/")


def path_of(secret: str) -> str:
    return f"/lt/{secret}/v2/"


def owner_of_address(secret: str) -> User | None:
    return _owner(Address, secret)


def owner_of_key(username: str, key: str) -> User | None:
    """Return the account of that name, if the key is one of its addresses' secrets or one of its API tokens."""
    owner = _owner(Address, key) or _owner(ApiToken, key)
    names = {owner.username.casefold(), owner.email.casefold()} - {""} if owner else set()
    return owner if username.strip().casefold() in names else None


def secret_in(request: HttpRequest) -> str:
    """Return the secret that a program presents, valid or not, so that its requests can be counted."""
    if personal := _PERSONAL_PATH.match(request.path_info):
        return personal[1]
    return request.POST.get("apiKey", request.GET.get("apiKey", "")) if request.path_info.startswith("/v2/") else ""


def _owner(kind: type[Address] | type[ApiToken], secret: str) -> User | None:
    found = kind.objects.select_related("owner").filter(digest=Secret.digest_of(secret), owner__is_active=True).first()
    return found.owner if found else None
