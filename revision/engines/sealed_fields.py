"""Fields whose secrets are encrypted in the database, with a key that is made from the site's secret key."""

import re
from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.db import models
from django.utils.crypto import salted_hmac

PREFIX = "sealed."
STORED = "stored"  # a purpose: what was sealed for one cannot be opened for another
_secret_key: ContextVar[str] = ContextVar("secret_key", default="")


class Locked(str):
    """A value that was sealed under a secret key that this site lacks. It stays as it is, in case that key returns."""


class SealedField(models.TextField):
    """Its secret is whatever the first group of `secret` matches."""

    secret = re.compile("(.+)", re.DOTALL)

    def get_prep_value(self, value: Any) -> Any:
        found = self.secret.match(value or "")
        return _replaced(found, seal(found[1], STORED)) if found and not isinstance(value, Locked) else value

    def from_db_value(self, value: str, *_: object) -> str:
        if not (found := self.secret.match(value)) or not found[1].startswith(PREFIX):
            return value
        opened = unseal(found[1], STORED)
        return Locked(value) if opened is None else _replaced(found, opened)


class SealedAddressField(SealedField):
    """Only the user name and password are sealed, so that the host can be named even if they cannot be opened."""

    secret = re.compile(r"\s*\w+://([^/]*)@")


def seal(text: str, purpose: str) -> str:
    return PREFIX + _cipher(next(_secret_keys()), purpose).encrypt(text.encode()).decode()


def unseal(sealed: str, purpose: str) -> str | None:
    for secret_key in _secret_keys():
        with suppress(InvalidToken):
            return _cipher(secret_key, purpose).decrypt(sealed.removeprefix(PREFIX).encode()).decode()
    return None


@contextmanager
def sealing_with(secret_key: str) -> Iterator[None]:
    """Use another site's secret key, for rows that will be read under it."""
    token = _secret_key.set(secret_key)
    try:
        yield
    finally:
        _secret_key.reset(token)


def _secret_keys() -> Iterator[str]:
    yield _secret_key.get() or settings.SECRET_KEY
    # A restore puts the backup's key here, while a running site or ORIKAESHI_SECRET_KEY still has another.
    with suppress(FileNotFoundError):
        yield (settings.ORIKAESHI_HOME / "secret-key").read_text().strip()


def _cipher(secret_key: str, purpose: str) -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac("engine secrets", purpose, secret_key, algorithm="sha256").digest()))


def _replaced(found: re.Match[str], secret: str) -> str:
    return found.string[: found.start(1)] + secret + found.string[found.end(1) :]
