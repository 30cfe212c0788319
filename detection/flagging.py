"""Which parts to show the writer: by the best cover (Uchimoto et al. 2006, section 3.1), or by a measure's findings."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_

from detection.measures.base import RoundTrip
from detection.measures.reasons import Finding
from detection.syntax.tree import Subtree, Tree, members
from translation.text.spans import Span


def failing_parts(cover: Sequence[Subtree], scores: Mapping[Subtree, float], threshold: float) -> list[Subtree]:
    """Return every part under the threshold or, if that is all of them, only the worst (the longest, on a tie)."""
    failing = [part for part in cover if scores[part] < threshold]
    if len(failing) < len(cover):
        return failing
    return [min(cover, key=lambda part: (scores[part], -part.bit_count()))]


def reference_subtree(part: Subtree, scores: Mapping[Subtree, float], threshold: float) -> Subtree | None:
    """Return the best super-subtree of a failing part, if it passes: there, the part did translate."""
    passing = [subtree for subtree, score in scores.items() if subtree & part == part and score >= threshold]
    return max(passing, key=lambda subtree: (scores[subtree], subtree.bit_count(), subtree), default=None)


def blamed_phrases(whole: RoundTrip, threshold: float) -> Subtree:
    """Return the phrases that hold a finding, or none if the sentence passes."""
    findings = whole.findings if whole.score < threshold else ()
    return reduce(or_, (phrases_of(finding, whole.tree) for finding in findings), 0)


def blamed_parts(whole: RoundTrip, threshold: float) -> list[Subtree]:
    """Return the subtrees that the blamed phrases fall into, in sentence order."""
    tree = whole.tree
    topped_by: dict[int, Subtree] = {}
    for number in members(blamed_phrases(whole, threshold)):
        topped_by[number] = 1 << number | sum(topped_by.pop(child, 0) for child in tree.children[number])
    return sorted(topped_by.values(), key=tree.places)


def score_in_place(part: RoundTrip, whole: RoundTrip, threshold: float) -> float:
    """Return the score of a part as the reader gets it, which is within the translation of the whole sentence.

    A fragment can translate well alone and badly there, or the other way round. So one that holds a blamed phrase has
    the sentence's score, and any other has its own, but no less than passes.
    """
    return whole.score if part.subtree & blamed_phrases(whole, threshold) else max(part.score, threshold)


def phrases_of(finding: Finding, tree: Tree) -> Subtree:
    return sum(1 << number for number, phrase in enumerate(tree.phrases) if overlap(phrase.span, finding.span))


def overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
