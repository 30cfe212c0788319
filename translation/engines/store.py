"""Where translations are kept, so that no string is translated twice."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from translation.engines.guidance import EngineText, key_of


class Store(Protocol):
    def load(self, signature: str, texts: Collection[str]) -> dict[str, str]:
        """Return the stored translations of these texts."""

    def save(self, signature: str, translations: Mapping[str, str]) -> None: ...


class MemoryStore:
    def __init__(self) -> None:
        self._translations: dict[str, dict[str, str]] = {}

    def load(self, signature: str, texts: Collection[str]) -> dict[str, str]:
        known = self._translations.get(signature, {})
        return {text: known[text] for text in texts if text in known}

    def save(self, signature: str, translations: Mapping[str, str]) -> None:
        self._translations.setdefault(signature, {}).update(translations)


def stored(store: Store, signature: str, passages: Sequence[EngineText]) -> dict[EngineText, str]:
    """Return the translations that can be used again. A blank one cannot: the engine may have recovered."""
    passage_of = {key_of(passage): passage for passage in passages}
    return {passage_of[key]: text for key, text in store.load(signature, passage_of).items() if text.strip()}


def keep(store: Store, signature: str, translations: Mapping[EngineText, str]) -> None:
    store.save(signature, {key_of(passage): text for passage, text in translations.items() if text.strip()})
