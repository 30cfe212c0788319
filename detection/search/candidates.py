"""The untried subtrees that are worth weighing."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from detection.measures.base import RoundTrip
from detection.syntax.tree import Subtree, Tree, members

MOST_CANDIDATES = 2000


def candidates(tree: Tree, trips: Mapping[Subtree, RoundTrip], cover: Sequence[Subtree]) -> list[Subtree]:
    """List the subtrees worth trying: all of a small tree's, or in a large one those a step from one that did well."""
    if tree.count_subtrees() <= MOST_CANDIDATES:
        return [subtree for subtree in tree.subtrees() if subtree not in trips]
    found: dict[Subtree, None] = {}
    for subtree in _nearby(tree, trips, cover):
        if subtree not in trips:
            found[subtree] = None
            if len(found) == max(MOST_CANDIDATES, 20 * len(tree)):
                break
    return list(found)


def _nearby(tree: Tree, trips: Mapping[Subtree, RoundTrip], cover: Sequence[Subtree]) -> Iterator[Subtree]:
    part_of = {number: part for part in cover for number in members(part)}
    branches: list[Subtree] = []
    for number, phrase in enumerate(tree.phrases):
        branches.append(sum(branches[child] for child in tree.children[number]) | 1 << number)
        yield from (1 << number, branches[number])
        if phrase.head is not None:
            yield from (1 << number | 1 << phrase.head, part_of[number] | part_of[phrase.head])
            yield from (branches[number] | 1 << phrase.head, tree.whole ^ branches[number])
    for subtree in [*cover, *sorted(trips, key=lambda known: (-trips[known].score, known))]:
        for step in _steps(tree, subtree):
            yield step
            if subtree in cover:
                yield from islice(_steps(tree, step), 2 * len(cover))


def _steps(tree: Tree, subtree: Subtree) -> Iterator[Subtree]:
    """Yield the subtrees that have one phrase more, or one less."""
    border = 0
    for number in members(subtree):
        border |= tree.neighbours[number]
        if (tree.neighbours[number] & subtree).bit_count() == 1:
            yield subtree ^ 1 << number
    for number in members(border & ~subtree):
        yield subtree | 1 << number
