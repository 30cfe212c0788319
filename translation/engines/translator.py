"""What every engine needs around it: protected spans, computed amounts and dates, de-duplication and stored results."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from unicodedata import normalize

from translation.engines.base import Engine, EngineError
from translation.engines.chat_emphasis import carry_emphasis
from translation.engines.complaints import Complaint
from translation.engines.computed_wording import translate_exactly
from translation.engines.guidance import NO_CONTEXT, Context, EngineText, Guidance, guided, heeded_by, translate_with
from translation.engines.masking import Exchange, carry
from translation.engines.store import MemoryStore, Store, keep, stored
from translation.errors import gettext_noop
from translation.text.protected import Protector

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\xa0\u2028\u2029]+")
_INVISIBLES = re.compile(r"[\u200b\u2060\ufeff]")


@dataclass
class Translation:
    text: str = ""
    segments: int = 0  # strings that the engine had to translate for it


@dataclass
class _Errand:
    """One text on its way through the engine."""

    exchange: Exchange
    result: Translation
    guidance: Guidance | None
    wanted: Sequence[EngineText] = ()

    def advance(self, reply: list[str] | None) -> bool:
        """Hand over the translations that it wanted, and return whether it wants more."""
        try:
            strings = next(self.exchange) if reply is None else self.exchange.send(reply)
        except StopIteration as finished:
            self.result.text = finished.value
            return False
        self.wanted = [guided(_clean(text), self.guidance) for text in strings]
        return True


class Translator:
    def __init__(
        self, engine: Engine, protector: Protector | None = None, store: Store | None = None, *, home: str = ""
    ) -> None:
        """`home` is the writer's language. Only text in it goes with a context, a glossary and a formality."""
        self.engine = engine
        self.protector = protector or Protector()
        self.store = store or MemoryStore()
        self._home = home
        self._context_of: Callable[[str], Context] = lambda text: NO_CONTEXT

    def within(self, context: Context) -> "Translator":
        """Return a translator for wordings of one sentence, which all stand where that does."""
        placed = copy(self)
        placed._context_of = lambda text: context
        return placed

    def among(self, texts: Sequence[str]) -> "Translator":
        """Return a translator for a document's sentences, given in order. One that recurs has no one context."""
        counts = Counter(texts)
        places = {text: place for place, text in enumerate(texts) if counts[text] == 1}
        placed = copy(self)
        placed._context_of = lambda text: Context.around(texts, places[text]) if text in places else NO_CONTEXT
        return placed

    def used_context(self, context: Context, target: str) -> Context:
        """Return the context if the engine would be given it, so that sentences are told apart only if it matters."""
        heeded = heeded_by(self.engine, Guidance(context), self._home, target) if self._home else None
        return heeded.context if heeded else NO_CONTEXT

    def translate(
        self, texts: Sequence[str], source: str, target: str, contexts: Sequence[Context] = ()
    ) -> list[Translation]:
        errands = [
            self._errand(text, source, target, context)
            for text, context in zip(texts, contexts or [NO_CONTEXT] * len(texts), strict=True)
        ]
        waiting = [errand for errand in errands if errand.advance(None)]
        # One batch, and a further one only for texts whose masks, terms or dates the engine lost.
        while waiting:
            known, sent = self._fetch([passage for errand in waiting for passage in errand.wanted], source, target)
            for errand in waiting:
                errand.result.segments += len(sent.intersection(errand.wanted))
                sent.difference_update(errand.wanted)
            waiting = [errand for errand in waiting if errand.advance([known[each] for each in errand.wanted])]
        return [errand.result for errand in errands]

    def _errand(self, text: str, source: str, target: str, context: Context) -> _Errand:
        guidance = None
        if source == self._home and hasattr(self.engine, "heeded"):
            # What is masked in a sentence is not sent as its neighbour's context either.
            around = self.protector.untranslatable
            sides = (around.prose(side).strip() for side in (context if any(context) else self._context_of(text)))
            offered = Guidance(Context(*sides), tuple(self.protector.glossary_of(text, target).items()))
            guidance = heeded_by(self.engine, offered, source, target)
        return _Errand(self._exchange(text, source, target, guidance), Translation(), guidance)

    def _exchange(self, text: str, source: str, target: str, guidance: Guidance | None) -> Exchange:
        if self.protector.is_verbatim:
            return (yield from carry(text, [], target))
        if guidance and guidance.glossary:
            # An engine that is given the glossary fits the terms into the grammar. If it ignores one, they are masked.
            translation = yield from _protected(text, source, target, self.protector.untranslatable)
            if all(fixed.casefold() in translation.casefold() for _, fixed in guidance.glossary):
                return translation
        return (yield from _protected(text, source, target, self.protector))

    def _fetch(
        self, passages: list[EngineText], source: str, target: str
    ) -> tuple[dict[EngineText, str], set[EngineText]]:
        """Return every passage's translation, and which of them the engine was asked for."""
        signature = store_signature(self.engine, source, target)
        known = stored(self.store, signature, passages)
        if missing := [passage for passage in dict.fromkeys(passages) if passage not in known]:
            translations = translate_with(self.engine, missing, source, target)
            if len(translations) != len(missing):
                counts = {"returned": len(translations), "sent": len(missing)}
                raise EngineError("reply", Complaint.MISCOUNT.about("", service=gettext_noop("The engine"), **counts))
            fresh = dict(zip(missing, translations, strict=True))
            keep(self.store, signature, fresh)
            known |= fresh
        return {passage: _clean(translation) for passage, translation in known.items()}, set(missing)


def _protected(text: str, source: str, target: str, protector: Protector) -> Exchange:
    translate = partial(translate_exactly, source=source, target=target, protector=protector)
    return carry_emphasis(text, protector, target, translate)


def store_signature(engine: Engine, source: str, target: str) -> str:
    return f"{engine.signature(source, target)}:{source}>{target}"


def _clean(text: str) -> str:
    return normalize("NFC", _INVISIBLES.sub("", _CONTROLS.sub(" ", text))).strip()
