"""Everything that decides how a text is judged."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from translation.text.protected import Protector


@dataclass(frozen=True)
class Setup:
    source: str
    target: str
    engine: str
    measure: str
    threshold: float
    glossary: Mapping[str, str]  # each term's translation; empty for one that is kept as it is

    @cached_property
    def protector(self) -> Protector:
        return Protector.for_glossary(self.glossary, self.source, self.target)
