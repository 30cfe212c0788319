"""The error that every interface shows as one line instead of a traceback."""


class UserError(Exception):
    """Something that the user or their administrator can put right."""
