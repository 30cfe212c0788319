"""The error that every interface shows as one line instead of a traceback."""


class UserError(Exception):
    """Something that the user or their administrator can put right."""


class TranslatableError(UserError):
    """A refusal that keeps its wording apart from its values, so that a page can give it in the reader's language."""

    def __init__(self, wording: str, **values: object) -> None:
        super().__init__(wording % values)
        self.wording, self.values = wording, values


def gettext_noop(wording: str) -> str:
    """Mark a wording for the interface's catalogue. It is translated only where it is shown."""
    return wording
