"""What an administrator enters for a service."""

import re
from dataclasses import dataclass, field, fields
from typing import Self
from urllib.parse import unquote, urlsplit

from translation.engines.base import EngineError
from translation.engines.complaints import Complaint

FORMALITIES = ("formal", "informal")


@dataclass(frozen=True)
class ServiceSettings:
    url: str = field(default="", repr=False)  # it may hold a password
    key: str = field(default="", repr=False)
    region: str = ""
    model: str = ""
    formality: str = ""  # one of FORMALITIES, or empty for the service's own choice

    def __post_init__(self) -> None:
        for setting in fields(self):
            object.__setattr__(self, setting.name, getattr(self, setting.name).strip())
        if self.formality not in ("", *FORMALITIES):
            raise EngineError("missing", Complaint.BAD_FORMALITY.about())


@dataclass(frozen=True)
class Address:
    """A server's address, with its credentials set apart so that the rest is safe to show."""

    base: str
    host: str
    credentials: tuple[str, str] | None = field(repr=False)
    api_version: str = ""  # Azure's addresses end in one

    @classmethod
    def parse(cls, url: str) -> Self:
        version = re.search(r"\?api-version=([\w.-]+)$", url, re.ASCII)
        url = url[: version.start()] if version else url
        try:
            parts = urlsplit(url)
            host = parts.hostname or ""
            usable = parts.scheme in ("http", "https") and host.encode("idna") and parts.port != 0
        except ValueError:
            usable = False
        # Keys get pasted in other queries, and an @ in the path is what is left of a password that holds a slash.
        if not usable or re.search(r"[\s?#]", url) or not url.isprintable() or "@" in parts.path:
            raise EngineError("missing", Complaint.BAD_ADDRESS.about())
        login, _, server = parts.netloc.rpartition("@")
        user, _, password = login.partition(":")
        credentials = (unquote(user), unquote(password)) if login else None
        base = f"{parts.scheme}://{server.lower()}{parts.path.rstrip('/')}"
        return cls(base, host, credentials, version[1] if version else "")
