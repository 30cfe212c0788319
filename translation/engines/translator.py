"""What every engine needs around it: protected spans, computed amounts and dates, de-duplication and stored results."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from unicodedata import normalize

from translation.engines.base import Engine, EngineError
from translation.engines.chat_emphasis import carry_emphasis
from translation.engines.computed_wording import translate_exactly
from translation.engines.masking import Exchange, carry
from translation.engines.store import MemoryStore, Store
from translation.text.protected import Protector

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\xa0\u2028\u2029]+")
_INVISIBLES = re.compile(r"[\u200b\u2060\ufeff]")


@dataclass
class Translation:
    text: str = ""
    segments: int = 0  # strings that the engine had to translate for it


class Translator:
    def __init__(self, engine: Engine, protector: Protector | None = None, store: Store | None = None) -> None:
        self.engine = engine
        self.protector = protector or Protector()
        self._store = store or MemoryStore()

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[Translation]:
        results = [Translation() for _ in texts]
        replies: list[tuple[Translation, Exchange, list[str] | None]] = [
            (result, self._exchange(text, source, target), None) for result, text in zip(results, texts, strict=True)
        ]
        # One batch, and a further one only for texts whose masks or dates the engine lost.
        while requests := self._resume(replies):
            wanted = dict.fromkeys(text for _, _, strings in requests for text in strings)
            known, sent = self._fetch(list(wanted), source, target)
            for result, _, strings in requests:
                result.segments += len(sent.intersection(strings))
                sent.difference_update(strings)
            replies = [(result, exchange, [known[text] for text in strings]) for result, exchange, strings in requests]
        return results

    def _exchange(self, text: str, source: str, target: str) -> Exchange:
        if self.protector.is_verbatim:
            return carry(text, [], target)
        translate = partial(translate_exactly, source=source, target=target, protector=self.protector)
        return carry_emphasis(text, self.protector, target, translate)

    @staticmethod
    def _resume(
        replies: list[tuple[Translation, Exchange, list[str] | None]],
    ) -> list[tuple[Translation, Exchange, list[str]]]:
        requests = []
        for result, exchange, reply in replies:
            try:
                strings = next(exchange) if reply is None else exchange.send(reply)
            except StopIteration as finished:
                result.text = finished.value
            else:
                requests.append((result, exchange, [_clean(text) for text in strings]))
        return requests

    def _fetch(self, texts: list[str], source: str, target: str) -> tuple[dict[str, str], set[str]]:
        """Every text's translation, and which of them the engine was asked for."""
        signature = store_signature(self.engine, source, target)
        known = self._store.load(signature, texts)
        if missing := [text for text in texts if text not in known]:
            translations = self.engine.translate(missing, source, target)
            if len(translations) != len(missing):
                raise EngineError("reply", f"The engine returned {len(translations)} texts for {len(missing)}.")
            fresh = dict(zip(missing, translations, strict=True))
            self._store.save(signature, fresh)
            known |= fresh
        return {text: _clean(translation) for text, translation in known.items()}, set(missing)


def store_signature(engine: Engine, source: str, target: str) -> str:
    return f"{engine.signature(source, target)}:{source}>{target}"


def _clean(text: str) -> str:
    return normalize("NFC", _INVISIBLES.sub("", _CONTROLS.sub(" ", text))).strip()
