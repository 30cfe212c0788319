"""Rules out nearly every text without reading it, by lower bounds on its edit distance from the query.

A gram is a run of one, two or three characters. A gram of the query that a text lacks, near the same position, must
have been broken by an edit. That gives three bounds, and a text is read only if it passes them all:

- Edits. One edit breaks at most two bigrams in a row. So go from the left, charge an edit for each lacking bigram, and
  let it pay for the next one too. No fewer edits can break them all.
- Gaps. A bigram spans one gap between the query's characters, and a trigram two. An insertion touches one gap, and any
  other edit two. A text that is longer by n needs n insertions, so g broken gaps need at least (g + n) / 2 edits.
- Characters. Each one that the text lacks needs an edit of its own, on top of those n insertions.

Against "abcde", the text "abXde" lacks bc and cd: two gaps, one edit, one character, and so a distance of at least 1.
Grams share buckets, so a text may seem to hold one that it lacks. That only lowers a bound, and never loses a match.
It is all bitwise, 64 texts to a machine word.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from translation.memory.bitmaps import WORD, Bitmaps, column_sums, thin_out, thinned_column_sums
from translation.memory.blocks import ZONE, Block, slots
from translation.memory.quality import POINT, similarity

LONG_QUERY = 128
MOST_GRAMS = 1024  # any of the query's grams give a true bound, and this many limit the memory used
WORDS_AT_ONCE = 65_536  # of bitmaps, so that the arithmetic on them stays in the processor's cache

Counts = NDArray[np.uint16]


class NearRows(NamedTuple):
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


def candidates(blocks: Sequence[Block], key: str, threshold: int) -> Iterator[NearRows]:
    """Yield every row whose similarity to the key may reach the threshold, in percent."""
    grams = {size: slots(key, size)[:MOST_GRAMS] for size in (1, 2, 3)}
    windows, words = [], 0
    for block in blocks:
        if window := _window(block, len(key), threshold):
            windows.append(window)
            words += (window.words.stop - window.words.start) * len(grams[2])
            if words >= WORDS_AT_ONCE:
                yield from _candidates_in(windows, key, grams, threshold)
                windows, words = [], 0
    if windows:
        yield from _candidates_in(windows, key, grams, threshold)


def _candidates_in(
    windows: Sequence[_Window], key: str, grams: Mapping[int, NDArray[np.uint32]], threshold: int
) -> Iterator[NearRows]:
    def lacking(size: int) -> Bitmaps:
        return np.concatenate([_lacking(each, size, grams[size], len(key), threshold) for each in windows], axis=1)

    # A long text holds most bigrams by chance.
    gaps, edits = _count_with_trigrams(lacking(2), lacking(3)) if len(key) >= LONG_QUERY else _count(lacking(2))
    lengths = np.concatenate([window.lengths for window in windows])
    kept = _worth_a_look(gaps, edits, lengths, len(key), threshold)
    growth = lengths[kept].astype(np.int64) - len(key)
    insertions = np.maximum(growth, 0)
    distance = np.maximum(np.maximum((gaps[kept] + insertions + 1) >> 1, edits[kept]), np.abs(growth))
    if len(key) < ZONE:
        # Bigrams cannot tell two edits in a row from three, which matters when many short texts end alike.
        distance = np.maximum(distance, column_sums(lacking(1))[kept] + insertions)
    best_possible = similarity(distance, np.maximum(len(key) + insertions, 1))
    is_near = best_possible >= threshold * POINT
    kept, best_possible = kept[is_near], best_possible[is_near]
    starts = np.cumsum([0, *(len(window.lengths) for window in windows)])
    cuts = kept.searchsorted(starts).tolist()
    for window, start, first, last in zip(windows, starts, cuts, cuts[1:], strict=False):
        if first < last:
            rows = kept[first:last] - start + window.words.start * WORD
            yield NearRows(window.block, rows, best_possible[first:last])


def _window(block: Block, length: int, threshold: int) -> _Window | None:
    shortest = max(-(-length * threshold // 100), block.lengths.item(0))
    longest = block.lengths.item(-1)
    if threshold:
        longest = min(longest, length * 100 // threshold)
    if shortest > longest:
        return None
    first, last = block.lengths.searchsorted(np.array([shortest, longest + 1], np.int32)).tolist()
    return _Window(block, slice(first // WORD, -(-last // WORD)), shortest, longest) if first < last else None


def _lacking(window: _Window, size: int, grams: NDArray[np.uint32], length: int, threshold: int) -> Bitmaps:
    """Mark, for each gram of the query, the rows that lack it wherever the edits allowed could have moved it."""
    if size not in window.block.grams:
        return np.zeros((len(grams), window.words.stop - window.words.start), np.uint64)
    table, absent = window.block.grams[size]
    absent, buckets = absent[:, :, window.words], table[grams]
    if len(absent) == 1:
        return absent[0, buckets]
    edits = max(length, window.longest) * (100 - threshold) // 100
    # Insertions and deletions add up to no more than the edits, and differ by the difference in length.
    most_deletions, most_insertions = (edits + length - window.shortest) // 2, (edits + window.longest - length) // 2
    positions = np.arange(len(grams))
    first = np.minimum(np.maximum(positions - most_deletions, 0) // ZONE, len(absent) - 1)
    last = np.minimum((positions + most_insertions) // ZONE, len(absent) - 1)
    lacking = absent[first, buckets]
    for step in range(1, int((last - first).max()) + 1):
        lacking &= absent[np.minimum(first + step, last), buckets]
    return lacking


def _count(bigrams: Bitmaps) -> tuple[Counts, Counts]:
    """Count the gaps and the edits that the lacking bigrams need.

    From the left, each lacking bigram costs an edit, which also accounts for the next.
    """
    return column_sums(bigrams), thinned_column_sums(thin_out(bigrams))


def _count_with_trigrams(bigrams: Bitmaps, trigrams: Bitmaps) -> tuple[Counts, Counts]:
    """Count as `_count` does, but put each edit off for as long as every gram that ends by then is broken."""
    trigrams[0] = 0  # it starts before the opening edge
    trigrams[1:] &= ~(bigrams[1:] | bigrams[:-1])
    edits = bigrams.copy()
    free_two_back = free_one_back = ~trigrams[0]
    for edit, trigram in zip(edits, trigrams, strict=True):
        edit |= trigram & free_two_back
        edit &= free_one_back
        free_two_back, free_one_back = free_one_back, ~edit
    return column_sums(bigrams | thin_out(trigrams)), thinned_column_sums(edits)


def _worth_a_look(gaps: Counts, edits: Counts, lengths: NDArray[np.int32], length: int, threshold: int) -> NDArray:
    """Make a quick first cut, with the most lenient limits of the 64 rows in each machine word."""
    most_edits = np.maximum(lengths[WORD - 1 :: WORD], length) * (100 - threshold) // 100
    most_gaps = 2 * most_edits - np.maximum(lengths[::WORD] - length, 0)
    within = [
        counts.reshape(-1, WORD) <= most.clip(0, MOST_GRAMS).astype(np.uint16)[:, None]
        for counts, most in ((gaps, most_gaps), (edits, most_edits))
    ]
    return np.flatnonzero(within[0] & within[1])
