"""What an administrator enters for a service."""

import re
from dataclasses import dataclass, field, fields
from typing import Self
from urllib.parse import unquote, urlsplit

from translation.engines.base import EngineError


@dataclass(frozen=True)
class ServiceSettings:
    url: str = field(default="", repr=False)  # it may hold a password
    key: str = field(default="", repr=False)
    region: str = ""
    model: str = ""

    def __post_init__(self) -> None:
        for setting in fields(self):
            object.__setattr__(self, setting.name, getattr(self, setting.name).strip())


@dataclass(frozen=True)
class Address:
    """A server's address, with its credentials set apart so that the rest is safe to show."""

    base: str
    host: str
    credentials: tuple[str, str] | None = field(repr=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        try:
            parts = urlsplit(url)
            host = parts.hostname or ""
            usable = parts.scheme in ("http", "https") and host.encode("idna") and parts.port != 0
        except ValueError:
            usable = False
        # A query is where keys get pasted, and an @ in the path is what is left of a password that holds a slash.
        if not usable or re.search(r"[\s?#]", url) or not url.isprintable() or "@" in parts.path:
            raise EngineError("missing", "The address must look like https://host/path, with no spaces, ? or #.")
        login, _, server = parts.netloc.rpartition("@")
        user, _, password = login.partition(":")
        credentials = (unquote(user), unquote(password)) if login else None
        return cls(f"{parts.scheme}://{server.lower()}{parts.path.rstrip('/')}", host, credentials)
