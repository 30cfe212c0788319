"""The index's texts in order of similarity to a query, computing no more distances than the caller's reading needs."""

import heapq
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
    """One integer that orders matches: the better first, and of equals the newer. Takes arrays too."""
    return quality << ID_BITS | unit_id


def unit_id_of(ranked: int) -> int:
    return ranked & ((1 << ID_BITS) - 1)


def most_similar(blocks: Sequence[Block], key: str, threshold: int) -> Iterator[int]:
    """The `rank` of each text whose similarity reaches the threshold, highest first."""
    groups = list(candidates(blocks, key, threshold))
    if not groups:
        return
    rows = np.concatenate([group.rows for group in groups])
    unit_ids = np.concatenate([group.block.unit_ids[group.rows] for group in groups])
    hopes = rank(np.concatenate([group.best_possible for group in groups]), unit_ids)
    starts = np.cumsum([0, *(len(group.rows) for group in groups)])
    unread = np.arange(len(rows))
    found: list[int] = []  # a heap of negated ranks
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
        found += (-rank(similarities, unit_ids[batch[places]])).tolist()
        heapq.heapify(found)
        best_unread = int(hopes[unread[0]]) if len(unread) else 0
        while found and -found[0] >= best_unread:
            yield -heapq.heappop(found)


def _reaching(key: str, texts: list[str], threshold: int) -> tuple[list[int], NDArray[np.int64]]:
    """Which texts are similar enough, and how similar."""
    # The longest common subsequence bounds the similarity at half the cost. RapidFuzz's cutoff is inexact, so aim low.
    cutoff = max(threshold - 0.5, 0) / 100
    places, similarities = [], []
    for text, _, place in process.extract(
        key, texts, scorer=LCSseq.normalized_similarity, score_cutoff=cutoff, limit=None
    ):
        found = similarity(Levenshtein.distance(key, text), max(len(key), len(text), 1))
        if found >= threshold * POINT:
            places.append(place)
            similarities.append(found)
    return places, np.array(similarities, np.int64)
