"""The error that every interface shows as one line instead of a traceback, and the language that it is written in."""

from collections.abc import Callable

_translate: Callable[[str], str] = str


class UserError(Exception):
    """Something that the user or their administrator can put right."""


def gettext(wording: str) -> str:
    """Return a wording in the reader's language, which is English unless a program has called `translate_with`."""
    return _translate(wording)


def translate_with(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def gettext_noop(wording: str) -> str:
    """Mark a wording for the interface's catalogue. It is translated only where it is shown."""
    return wording
