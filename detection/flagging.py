"""Which parts to show the writer: by the best cover (Uchimoto et al. 2006, section 3.1), or by a measure's findings."""

from collections.abc import Mapping, Sequence

from detection.inquiry import Inquiry
from detection.measures.reasons import Finding
from detection.syntax.tree import Subtree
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
    whole, cover = inquiry.whole, inquiry.covers().best()
    failing = [trip for trip in inquiry.trips.values() if trip.score < threshold]
    failing.sort(key=lambda trip: (trip.subtree.bit_count(), trip.subtree not in cover, trip.score, trip.subtree))
    found = []
    for finding in whole.findings:
        own = sum(1 << number for number, phrase in enumerate(whole.tree.phrases) if overlap(phrase.span, finding.span))
        alike = (
            trip.subtree
            for trip in failing
            if trip.subtree & own == own
            and trip.subtree.bit_count() <= WIDEST_CAUSE
            and trip is not whole
            and any(other.word == finding.word for other in trip.findings)
        )
        found.append((next(alike, own), finding))
    return found


def overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
