"""The index's texts in order of similarity to a query, computing no more distances than the caller's reading needs."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import LCSseq, Levenshtein

from translation.memory.blocks import Block
from translation.memory.bounds import candidates
from translation.memory.quality import POINT, similarity

ID_BITS = 40
FIRST_BATCH = 256


def rank(quality: Any, unit_id: Any) -> Any:
    """Pack a match, or each of an array, into one integer, so that the better and then the newer is higher."""
    return quality << ID_BITS | unit_id


def unit_id_of(ranked: int) -> int:
    return ranked & ((1 << ID_BITS) - 1)


def most_similar(blocks: Sequence[Block], key: str, threshold: int) -> Iterator[int]:
    """Yield the `rank` of each text whose similarity reaches the threshold, highest first."""
    groups = list(candidates(blocks, key, threshold))
    if not groups:
        return
    rows = np.concatenate([group.rows for group in groups])
    unit_ids = np.concatenate([group.block.unit_ids[group.rows] for group in groups])
    hopes = rank(np.concatenate([group.best_possible for group in groups]), unit_ids)
    starts = np.cumsum([0, *(len(group.rows) for group in groups)])
    unread = np.arange(len(rows))
    found = hopes[:0]
    size = FIRST_BATCH
    while len(unread):
        if len(unread) > size:
            unread = unread[np.argpartition(-hopes[unread], size)]
        batch, unread, size = np.sort(unread[:size]), unread[size:], size * 8
        texts = []
        cuts = batch.searchsorted(starts).tolist()
        for group, first, last in zip(groups, cuts, cuts[1:], strict=False):
            if first < last:
                texts += group.block.texts(rows[batch[first:last]])
        places, similarities = _reaching(key, texts, threshold)
        found = np.concatenate([found, rank(similarities, unit_ids[batch[places]])])
        is_settled = found >= (hopes[unread[0]] if len(unread) else 0)
        yield from map(int, np.sort(found[is_settled])[::-1])
        found = found[~is_settled]


def _reaching(key: str, texts: list[str], threshold: int) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """Find which texts are similar enough, and how similar."""
    longest = np.maximum(np.fromiter(map(len, texts), np.int64), max(len(key), 1))
    # What lies outside the longest common subsequence bounds the distance from below, at half the cost.
    [fewest_edits] = process.cdist([key], texts, scorer=LCSseq.distance, dtype=np.int64)
    places = np.flatnonzero(similarity(fewest_edits, longest) >= threshold * POINT)
    near = [texts[place] for place in places.tolist()]
    [distances] = process.cdist([key], near, scorer=Levenshtein.distance, dtype=np.int64)
    similarities = similarity(distances, longest[places])
    reaches = similarities >= threshold * POINT
    return places[reaches], similarities[reaches]
