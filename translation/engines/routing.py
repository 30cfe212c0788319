"""Engines made of other engines. `home` is the language that the writer writes in."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from translation.engines.base import Engine
from translation.engines.guidance import EngineText, Guidance, guidance_of, guided, heeded_by, text_of, translate_with


@dataclass(frozen=True)
class Directed:
    """One engine out of the home language, and another for the way back."""

    forward: Engine
    back: Engine
    home: str

    def signature(self, source: str, target: str) -> str:
        return self._engine(source).signature(source, target)

    def heeded(self, guidance: Guidance, source: str, target: str) -> Guidance | None:
        return heeded_by(self._engine(source), guidance, source, target)

    def translate(self, texts: Sequence[EngineText], source: str, target: str) -> list[str]:
        return translate_with(self._engine(source), texts, source, target)

    def _engine(self, source: str) -> Engine:
        return self.forward if source == self.home else self.back


@dataclass(frozen=True)
class Chained:
    """`first` translates between the home language and the pivot, and `second` between the pivot and the rest."""

    first: Engine
    second: Engine
    home: str
    pivot: str = "en"

    def signature(self, source: str, target: str) -> str:
        legs = self._legs(source, target)
        return f">{self.pivot}>".join(engine.signature(start, end) for engine, start, end in legs)

    def heeded(self, guidance: Guidance, source: str, target: str) -> Guidance | None:
        """The context is in the language that the first leg reads. A glossary spans both legs, so neither gets it."""
        (engine, start, end), *later = self._legs(source, target)
        first = heeded_by(engine, Guidance(guidance.context) if later else guidance, start, end)
        return first or next((heeded_by(engine, Guidance(), start, end) for engine, start, end in later), None)

    def translate(self, texts: Sequence[EngineText], source: str, target: str) -> list[str]:
        passages = texts
        for engine, start, end in self._legs(source, target):
            translations = translate_with(engine, passages, start, end)
            pairs = zip(translations, texts, strict=True)
            passages = [guided(translation, guidance_of(text) and Guidance()) for translation, text in pairs]
        return list(map(text_of, passages))

    def _legs(self, source: str, target: str) -> list[tuple[Engine, str, str]]:
        # A variant of the pivot, such as en-GB, needs no second leg either.
        direct = any(f"{language}-".startswith(f"{self.pivot}-") for language in (source, target))
        stops = [source, target] if direct else [source, self.pivot, target]
        return [(self.first if self.home in leg else self.second, *leg) for leg in pairwise(stops)]
