"""The files that a command makes are private, except those that the user names as its output."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

OTHERS_ACCESS = 0o077
USERS_MASK = os.umask(OTHERS_ACCESS)  # it can be read only by setting it
os.umask(USERS_MASK)


def keep_files_private() -> None:
    os.umask(OTHERS_ACCESS)


@contextmanager
def users_permissions() -> Iterator[None]:
    """Make files with the permissions that any other program of this user would give them."""
    before = os.umask(USERS_MASK)
    try:
        yield
    finally:
        os.umask(before)
