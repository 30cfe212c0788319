"""What an engine is, and how it fails."""

from collections.abc import Sequence
from typing import Literal, Protocol

from translation.engines.complaints import in_language
from translation.errors import UserError, gettext

Fault = Literal[
    "missing",  # no such engine, or its files are not there
    "model",  # a parser or the encoder is installed, but cannot be loaded
    "forbidden",  # it would send away text that must stay here
    "language",  # it does not translate this pair
    "key",  # the service refused the key
    "quota",  # the service's own quota is spent
    "budget",  # the character budget set here is spent
    "refused",  # the service rejected the request for another lasting reason
    "reply",  # the reply was malformed, cut off, or had the wrong number of texts
    "throttled",
    "unreachable",
]
PASSING_FAULTS: frozenset[Fault] = frozenset({"throttled", "unreachable"})


class EngineError(UserError):
    """A failed translation. The message never holds a key."""

    def __init__(self, fault: Fault, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.fault = fault
        self.retry_after = retry_after

    def __str__(self) -> str:
        return in_language(super().__str__(), gettext)


class Engine(Protocol):
    """A function from strings to strings. Languages are BCP 47 tags such as `ja` or `zh-Hant`."""

    def signature(self, source: str, target: str) -> str:
        """Return a short name that changes whenever the output for this direction can."""

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        """Return one translation for each text, in order."""
