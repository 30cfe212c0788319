"""Where translations are kept, so that no string is translated twice."""

from collections.abc import Collection, Mapping
from typing import Protocol


class Store(Protocol):
    def load(self, signature: str, texts: Collection[str]) -> dict[str, str]:
        """The translations that it has of these texts."""

    def save(self, signature: str, translations: Mapping[str, str]) -> None: ...


class MemoryStore:
    def __init__(self) -> None:
        self._translations: dict[str, dict[str, str]] = {}

    def load(self, signature: str, texts: Collection[str]) -> dict[str, str]:
        known = self._translations.get(signature, {})
        return {text: known[text] for text in texts if text in known}

    def save(self, signature: str, translations: Mapping[str, str]) -> None:
        self._translations.setdefault(signature, {}).update(translations)
