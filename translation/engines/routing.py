"""Engines made of other engines. `home` is the language that the writer writes in."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from translation.engines.base import Engine


@dataclass(frozen=True)
class Directed:
    """One engine out of the home language, and another for the way back."""

    forward: Engine
    back: Engine
    home: str

    def signature(self, source: str, target: str) -> str:
        return self._engine(source).signature(source, target)

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        return self._engine(source).translate(texts, source, target)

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

    def translate(self, texts: Sequence[str], source: str, target: str) -> list[str]:
        translations = list(texts)
        for engine, start, end in self._legs(source, target):
            translations = engine.translate(translations, start, end)
        return translations

    def _legs(self, source: str, target: str) -> list[tuple[Engine, str, str]]:
        # A variant of the pivot, such as en-GB, needs no second leg either.
        direct = any(f"{language}-".startswith(f"{self.pivot}-") for language in (source, target))
        stops = [source, target] if direct else [source, self.pivot, target]
        return [(self.first if self.home in leg else self.second, *leg) for leg in pairwise(stops)]
