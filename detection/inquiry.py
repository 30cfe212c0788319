"""What is known about one sentence while it is being searched."""

from dataclasses import dataclass, field

from detection.cover import Covers
from detection.measures.base import RoundTrip
from detection.syntax.tree import Subtree, Tree
from translation.engines.guidance import NO_CONTEXT, Context


@dataclass(frozen=True)
class Unit:
    """A text to judge, perhaps with a translation from another system."""

    text: str
    translation: str = ""
    context: Context = NO_CONTEXT  # for an engine that translates a sentence better among its neighbours


@dataclass(eq=False)
class Inquiry:
    unit: Unit
    tree: Tree | None = None  # None if the text is not in the source language
    trips: dict[Subtree, RoundTrip] = field(default_factory=dict)
    rounds: int = 0
    segments: int = 0

    @property
    def whole(self) -> RoundTrip:
        assert self.tree is not None
        return self.trips[self.tree.whole]

    @property
    def scores(self) -> dict[Subtree, float]:
        return {subtree: trip.score for subtree, trip in self.trips.items()}

    def covers(self) -> Covers:
        assert self.tree is not None
        return Covers(self.tree, self.scores)

    def cover(self) -> list[Subtree]:
        """Return the best cover, in sentence order."""
        return sorted(self.covers().best(), key=self.whole.tree.places)
