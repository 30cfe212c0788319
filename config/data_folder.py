"""The data folder holds people's text and the site's secret key, so only its owner may read what is in it."""

import os
import secrets
from pathlib import Path

from filelock import FileLock

from revision.permissions import OTHERS_ACCESS

# The folder may be one that the user keeps other things in, and those are left alone.
OUR_ENTRIES = ["orikaeshi.sqlite3*", "secret-key", "*.lock", "queues", "memories", "engine", "encoder", "lexicon"]


def prepare(home: Path) -> None:
    """Make the folder if it is missing, and take other people's access away from what we keep in it."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    for entry in (entry for pattern in OUR_ENTRIES for entry in home.glob(pattern) if _is_open(entry)):
        for path in filter(_is_open, [*entry.rglob("*"), entry]):  # the folder last, as it marks the work as done
            path.chmod(path.stat().st_mode & ~OTHERS_ACCESS)


def secret_key(home: Path) -> str:
    """Return the site's secret key, and make one if it has none."""
    path, draft = home / "secret-key", home / "secret-key.new"
    with FileLock(home / "secret-key.lock", mode=0o600):
        if not path.exists() or not path.read_text().strip():
            # It gets its name once it is whole, so that a full disk leaves no part of a key.
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50))
            draft.replace(path)
        return path.read_text().strip()


def _is_open(path: Path) -> bool:
    """Tell whether others can reach a file of ours. A link, or another user's file, is not ours to change."""
    try:
        status = path.lstat()
    except FileNotFoundError:  # a running site removes its log and its queued messages
        return False
    return bool(status.st_mode & OTHERS_ACCESS) and status.st_uid == os.geteuid() and not path.is_symlink()
