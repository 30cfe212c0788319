"""Models and dictionaries in the data folder are opened once, and again when they are replaced."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

Loaded = TypeVar("Loaded")


def current(open_folder: Callable[..., Loaded], folder: Path, *arguments: str) -> Loaded:
    """Open a folder once, and again whenever it changes, so that what is installed while the server runs is used."""
    versions = tuple(
        file.stat().st_mtime_ns for pattern in ("*.sqlite3", "*.bin") for file in sorted(folder.glob(pattern))
    )
    return _opened(open_folder, folder, arguments, versions)  # type: ignore[return-value]


@lru_cache(maxsize=8)
def _opened(
    open_folder: Callable[..., object], folder: Path, arguments: tuple[str, ...], versions: tuple[int, ...]
) -> object:
    return open_folder(folder, *arguments)
