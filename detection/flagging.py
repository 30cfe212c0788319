"""Which parts to show the writer: by the best cover (Uchimoto et al. 2006, section 3.1), or by a measure's findings."""

from collections.abc import Mapping, Sequence

from detection.inquiry import Inquiry
from detection.measures.reasons import Finding
from detection.syntax.tree import Subtree, Tree
from translation.text.spans import Span

# An idiom or a collocation is two phrases. A word that fails only in a wider context is better shown alone.
WIDEST_CAUSE = 2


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


def causes(inquiry: Inquiry, threshold: float) -> list[tuple[Subtree, Finding]]:
    """For each finding about the sentence, the smallest subtree that fails in the same way, or else its own phrases."""
    whole = inquiry.whole
    return [(cause_of(each, inquiry, threshold) or phrases_of(each, whole.tree), each) for each in whole.findings]


def cause_of(finding: Finding, inquiry: Inquiry, threshold: float) -> Subtree | None:
    own = phrases_of(finding, inquiry.whole.tree)
    alike = (
        trip
        for trip in inquiry.trips.values()
        if trip.score < threshold
        and trip.subtree & own == own
        and trip.subtree.bit_count() <= WIDEST_CAUSE
        and trip is not inquiry.whole
        and any(other.word == finding.word for other in trip.findings)
    )
    smallest = min(alike, key=lambda trip: (trip.subtree.bit_count(), trip.score, trip.subtree), default=None)
    return smallest.subtree if smallest else None


def phrases_of(finding: Finding, tree: Tree) -> Subtree:
    return sum(1 << number for number, phrase in enumerate(tree.phrases) if overlap(phrase.span, finding.span))


def overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
