"""Sudachi's synonym groups, whose ids come with the dictionary that GiNZA installs."""

import threading
from functools import cached_property
from importlib.metadata import version

from sudachipy import Dictionary


class SynonymGroups:
    def __init__(self) -> None:
        self.signature = f"sudachi-{version('SudachiDict-core')}"
        self._lock = threading.Lock()

    @cached_property
    def _dictionary(self) -> Dictionary:
        """Open Sudachi's dictionary on first use, since a web process asks only for the signature."""
        return Dictionary(dict="core")

    def classes(self, spelling: str) -> list[str]:
        with self._lock:
            entries = self._dictionary.lookup(spelling)
            return [f"sudachi:{group}" for entry in entries for group in entry.synonym_group_ids()]
