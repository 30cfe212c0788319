"""Which parts of the best cover to show the writer (Uchimoto et al. 2006, section 3.1)."""

from collections.abc import Mapping, Sequence

from detection.syntax.tree import Subtree


def failing_parts(cover: Sequence[Subtree], scores: Mapping[Subtree, float], threshold: float) -> list[Subtree]:
    """Every part under the threshold or, if that is all of them, only the worst (the longest, on a tie)."""
    failing = [part for part in cover if scores[part] < threshold]
    if len(failing) < len(cover):
        return failing
    return [min(cover, key=lambda part: (scores[part], -part.bit_count()))]


def reference_subtree(part: Subtree, scores: Mapping[Subtree, float], threshold: float) -> Subtree | None:
    """The best super-subtree of a failing part, if it passes: there, the part did translate."""
    passing = [subtree for subtree, score in scores.items() if subtree & part == part and score >= threshold]
    return max(passing, key=lambda subtree: (scores[subtree], subtree.bit_count(), subtree), default=None)
