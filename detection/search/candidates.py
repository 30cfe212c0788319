"""The untried subtrees that are worth weighing, and what is known about each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from detection.cover import Covers
from detection.measures.base import RoundTrip
from detection.syntax.tree import Subtree, Tree, members, top

Floats = NDArray[np.float32]

MOST_CANDIDATES = 1500


def candidates(tree: Tree, trips: Mapping[Subtree, RoundTrip], cover: Sequence[Subtree]) -> list[Subtree]:
    """All of a small tree's. In a large one, those a step away from a subtree that did well."""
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
    """With one phrase more, or one less."""
    border = 0
    for number in members(subtree):
        border |= tree.neighbours[number]
        if (tree.neighbours[number] & subtree).bit_count() == 1:
            yield subtree ^ 1 << number
    for number in members(border & ~subtree):
        yield subtree | 1 << number


def membership(subtrees: Sequence[Subtree], length: int) -> Floats:
    """A row of ones and zeros for each subtree."""
    width = (length + 7) // 8
    packed = np.frombuffer(b"".join(subtree.to_bytes(width, "little") for subtree in subtrees), np.uint8)
    return np.unpackbits(packed.reshape(-1, width), axis=1, count=length, bitorder="little").astype(np.float32)


def features(tree: Tree, trips: Mapping[Subtree, RoundTrip], covers: Covers, pool: Sequence[Subtree]) -> Floats:
    """A row for each candidate: its shape, how subtrees like it fared, and the score that it needs to be of use."""
    held, known = membership(pool, len(tree)), membership(list(trips), len(tree))
    tops, known_tops = np.array(list(map(top, pool))), np.array(list(map(top, trips)))
    scores = np.array([trip.score for trip in trips.values()], np.float32)
    content = [[word.lexeme for word in phrase.words if not word.lexeme.is_punctuation] for phrase in tree.phrases]
    length = np.array([max(len(lexemes), 1) for lexemes in content], np.float32)
    size, words, known_words = held.sum(1), held @ length, known @ length

    survival = np.zeros_like(known)
    survival[known > 0] = [
        share for trip in trips.values() for share in trip.survival or [0.0] * trip.subtree.bit_count()
    ]
    shared = (held * length) @ known.T
    likeness = shared / (words[:, None] + known_words - shared)
    near = likeness * likeness
    near *= near
    same_top = near * (tops[:, None] == known_tops)
    # How each phrase fared in the subtrees most like the candidate.
    expected = (near @ survival + 1e-4) / (near @ known + 2e-4)
    at_best = survival.max(0)

    gains, shortfalls = (np.array(values, np.float32) for values in covers.shortfalls())
    needed = np.clip((held @ gains + shortfalls[tops]) / size, 0, 2)
    in_cover = np.zeros(len(tree), np.float32)
    for part in covers.best():
        in_cover[list(members(part))] = trips[part].score if part in trips else 0

    has_head = np.array([phrase.head is not None for phrase in tree.phrases])
    ending = np.array([_ending(lexemes[-1].subpos if lexemes else "", lexemes) for lexemes in content], np.float32)
    columns = [
        1 / size,
        size == 2,
        np.log(size),
        np.log(words) / 2,
        size / len(tree),
        (held[:, 1:] * held[:, :-1]).sum(1) / size,  # how unbroken its text is
        has_head[tops],
        *ending[tops].T,
        near @ scores / (near.sum(1) + 1e-3),
        same_top @ scores / (same_top.sum(1) + 1e-2),
        likeness.max(1),
        (likeness * scores).max(1),
        np.sqrt(same_top.max(1)),
        (np.where(shared == words[:, None], likeness, 0) * scores).max(1),  # its best known super-subtree
        (np.where(shared == known_words, likeness, 0) * scores).max(1),
        (held * expected) @ length / words,
        np.where(held > 0, expected, 1).min(1),
        expected[np.arange(len(pool)), tops],
        (held * at_best) @ length / words,
        held @ in_cover / size,
        needed,
        np.minimum(needed * size, 6) / 3,
        np.full(len(pool), len(trips) / len(tree) / 3),
        np.full(len(pool), in_cover.mean()),
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


def _ending(subpos: str, lexemes: Sequence) -> list[bool]:
    """How a phrase ends decides how well a fragment that stops there translates."""
    last = lexemes[-1] if lexemes else None
    return [
        subpos in ("格助詞", "係助詞", "副助詞"),
        subpos == "接続助詞",
        bool(last and last.lemma == "の"),
        bool(last and last.pos in ("動詞", "助動詞", "形容詞")),
    ]
