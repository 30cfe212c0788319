"""Rules out nearly every text without reading it, by a lower bound on its edit distance from the query.

A bigram of the query that a text lacks, near the same position, must have been broken by an edit. One edit breaks two
neighbouring bigrams at most, and an insertion only one. Bigrams cannot tell two edits in a row from three, which
matters when many short texts end alike, so there each missing character counts too. All of it is bitwise, 64 texts to
a machine word.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from translation.memory.blocks import WORD, ZONE, Block, slots
from translation.memory.quality import similarity

MOST_BIGRAMS = 1024  # any of the query's bigrams give a true bound, and this many limit the memory used

Bitmaps = NDArray[np.uint64]


class Candidates(NamedTuple):
    block: Block
    rows: NDArray[np.intp]
    best_possible: NDArray[np.int64]  # similarity


class _Window(NamedTuple):
    """The rows of a block whose length alone does not rule them out, widened to whole words."""

    block: Block
    words: slice
    shortest: int
    longest: int

    @property
    def lengths(self) -> NDArray[np.int32]:
        return self.block.lengths[self.words.start * WORD : self.words.stop * WORD]


def candidates(blocks: Sequence[Block], key: str, threshold: int) -> Iterator[Candidates]:
    """Every row whose similarity to the key may reach the threshold, in percent."""
    windows = [window for block in blocks if (window := _window(block, len(key), threshold))]
    if not windows:
        return
    bigrams = slots(key, 2)[:MOST_BIGRAMS]
    broken = np.concatenate([_broken(window, bigrams, len(key), threshold) for window in windows], axis=1)
    lengths = np.concatenate([window.lengths for window in windows])
    growth = lengths - len(key)
    insertions = np.maximum(growth, 0)
    distance = np.maximum((_column_sums(broken) + insertions + 1) >> 1, np.abs(growth))
    distance = np.maximum(distance, _fewest_edits(broken))
    if len(key) < ZONE:
        characters = slots(key, 1)
        missing = np.concatenate([_missing(window, characters) for window in windows], axis=1)
        distance = np.maximum(distance, _column_sums(missing) + insertions)
    longest = np.maximum(lengths, max(len(key), 1))
    kept = np.flatnonzero(distance * 100 <= longest * (100 - threshold))
    best_possible = similarity(distance[kept], longest[kept].astype(np.int64))
    starts = np.cumsum([0, *(len(window.lengths) for window in windows)])
    cuts = kept.searchsorted(starts).tolist()
    for window, start, first, last in zip(windows, starts, cuts, cuts[1:], strict=False):
        if first < last:
            rows = kept[first:last] - start + window.words.start * WORD
            yield Candidates(window.block, rows, best_possible[first:last])


def _window(block: Block, length: int, threshold: int) -> _Window | None:
    shortest = max(-(-length * threshold // 100), block.lengths.item(0))
    longest = block.lengths.item(-1)
    if threshold:
        longest = min(longest, length * 100 // threshold)
    if shortest > longest:
        return None
    first, last = block.lengths.searchsorted(np.array([shortest, longest + 1], np.int32)).tolist()
    return _Window(block, slice(first // WORD, -(-last // WORD)), shortest, longest) if first < last else None


def _broken(window: _Window, bigrams: NDArray[np.uint32], length: int, threshold: int) -> Bitmaps:
    """For each bigram of the query, the rows that lack it wherever the edits allowed could have moved it."""
    edits = max(length, window.longest) * (100 - threshold) // 100
    # Insertions and deletions add up to no more than the edits, and differ by the difference in length.
    most_deletions, most_insertions = (edits + length - window.shortest) // 2, (edits + window.longest - length) // 2
    absent, buckets = window.block.bigrams.absent[:, :, window.words], window.block.bigrams.buckets[bigrams]
    if len(absent) == 1:
        return absent[0, buckets]
    positions = np.arange(len(bigrams))
    first = np.minimum(np.maximum(positions - most_deletions, 0) // ZONE, len(absent) - 1)
    last = np.minimum((positions + most_insertions) // ZONE, len(absent) - 1)
    broken = absent[first, buckets]
    for step in range(1, int((last - first).max()) + 1):
        broken &= absent[np.minimum(first + step, last), buckets]
    return broken


def _missing(window: _Window, characters: NDArray[np.uint32]) -> Bitmaps:
    """For each character of the query, the rows that are known to lack it."""
    if grams := window.block.characters:
        return grams.absent[0, grams.buckets[characters], window.words]
    return np.zeros((len(characters), window.words.stop - window.words.start), np.uint64)


def _fewest_edits(broken: Bitmaps) -> NDArray[np.uint16]:
    """From the left, each broken bigram costs an edit, which also accounts for the next. Overwrites `broken`."""
    for previous, row in pairwise(broken):
        row &= ~previous
    broken[: len(broken) - 1 : 2] |= broken[1::2]  # no two neighbours are set now, so half as many rows will do
    return _column_sums(broken[::2])


def _column_sums(bitmaps: Bitmaps) -> NDArray[np.uint16]:
    """In how many of the bitmaps each bit is set, by carry-save addition."""
    sums = np.zeros(bitmaps.shape[1] * WORD, np.uint16)
    weight = 1
    while len(bitmaps):
        carries = [bitmaps[:0]]
        while len(bitmaps) > 2:
            third = len(bitmaps) // 3
            one, two, three = bitmaps[:third], bitmaps[third : 2 * third], bitmaps[2 * third : 3 * third]
            either = one ^ two
            carries.append(one & two | either & three)
            bitmaps = np.concatenate([either ^ three, bitmaps[3 * third :]])
        if len(bitmaps) == 2:
            carries.append(bitmaps[:1] & bitmaps[1:])
            bitmaps = bitmaps[:1] ^ bitmaps[1:]
        sums += np.unpackbits(bitmaps[0].view(np.uint8), bitorder="little") * np.uint16(weight)
        bitmaps, weight = np.concatenate(carries), weight * 2
    return sums
