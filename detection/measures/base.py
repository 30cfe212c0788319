"""What the search asks of a measure."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from detection.measures.reasons import Finding
from detection.syntax.tree import Subtree, Tree


@dataclass
class RoundTrip:
    """One subtree, translated there and back."""

    tree: Tree
    subtree: Subtree
    text: str
    translation: str
    back_translation: str
    # Until `is_exact`, only the most that the score can be. Such a bound guides the search, and is never reported.
    score: float = 0.0
    is_exact: bool = True
    survival: Sequence[float] = ()  # for each of its phrases, the share of words that came back
    c_measure: float | None = None  # set, by `settle`, only where the score is another measure's
    findings: Sequence[Finding] = ()  # what in `text` to blame if it fails; the paper's measure has none


class Measure(Protocol):
    signature: str

    def bound(self, trips: Sequence[RoundTrip]) -> None:
        """Set each score, or an upper bound where the score itself is costly."""

    def settle(self, trips: Sequence[RoundTrip]) -> None:
        """Replace each bound with the score."""
