"""A thesaurus on disk, which opens at once and looks a word up in microseconds."""

import hashlib
import sqlite3
import threading
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path


class ClassIndex:
    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True, check_same_thread=False)
        self._lock = threading.Lock()
        self.signature: str = self._database.execute("SELECT signature FROM about").fetchone()[0]

    def classes(self, spelling: str) -> list[str]:
        with self._lock:
            return [name for (name,) in self._database.execute("SELECT class FROM words WHERE word = ?", [spelling])]


def write_index(path: Path, entries: Iterable[tuple[str, str]]) -> int:
    """Replace the index with these (word, class) entries, and count its words. A reader never sees half of it."""
    rows = sorted(set(entries))
    digest = hashlib.sha256(repr(rows).encode()).hexdigest()[:8]
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database, database:
        database.execute("CREATE TABLE about (signature)")
        database.execute("INSERT INTO about VALUES (?)", [f"{path.stem}-{digest}"])
        database.execute("CREATE TABLE words (word, class, PRIMARY KEY (word, class)) WITHOUT ROWID")
        database.executemany("INSERT INTO words VALUES (?, ?)", rows)
    draft.replace(path)
    return len({word for word, _ in rows})
