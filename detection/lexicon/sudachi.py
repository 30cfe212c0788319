"""Sudachi's synonym groups, whose ids come with the dictionary that GiNZA installs."""

import threading
from importlib.metadata import version

from sudachipy import Dictionary


class SynonymGroups:
    def __init__(self) -> None:
        self.signature = f"sudachi-{version('SudachiDict-core')}"
        self._dictionary = Dictionary(dict="core")
        self._lock = threading.Lock()

    def classes(self, spelling: str) -> list[str]:
        with self._lock:
            entries = self._dictionary.lookup(spelling)
            return [f"sudachi:{group}" for entry in entries for group in entry.synonym_group_ids()]
