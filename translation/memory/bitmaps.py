"""Arithmetic on a stack of bitmaps, for all their columns at once."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

WORD = 64

Bitmaps = NDArray[np.uint64]


def thin_out(bitmaps: Bitmaps) -> Bitmaps:
    """Going down each column, clear every bit just below one that stays set. The bitmaps are changed in place."""
    for previous, row in pairwise(bitmaps):
        row &= ~previous
    return bitmaps


def thinned_column_sums(bitmaps: Bitmaps) -> NDArray[np.uint16]:
    """Sum the columns of thinned bitmaps, overwriting them.

    No two bits running are set, so rows can be merged in pairs first.
    """
    bitmaps[: len(bitmaps) - 1 : 2] |= bitmaps[1::2]
    return column_sums(bitmaps[::2])


def column_sums(bitmaps: Bitmaps) -> NDArray[np.uint16]:
    """Count in how many of the bitmaps each bit is set, by carry-save addition."""
    sums = np.zeros(bitmaps.shape[1] * WORD, np.uint8 if len(bitmaps) < 256 else np.uint16)
    digits = []  # of the sums, lowest first
    while len(bitmaps):
        carries = np.empty((len(bitmaps) // 2, bitmaps.shape[1]), np.uint64)
        free = carries
        while len(bitmaps) > 2:
            third = len(bitmaps) // 3
            bitmaps, free = _add_by_threes(bitmaps, free[:third]), free[third:]
        if len(bitmaps) == 2:
            np.bitwise_and(bitmaps[0], bitmaps[1], out=free[0])
        digits.append(bitmaps[0] ^ bitmaps[1] if len(bitmaps) == 2 else bitmaps[0])
        bitmaps = carries
    for digit in reversed(digits):
        sums += sums
        sums += np.unpackbits(digit.view(np.uint8), bitorder="little")
    return sums.astype(np.uint16)


def _add_by_threes(bitmaps: Bitmaps, carries: Bitmaps) -> Bitmaps:
    """Add the bitmaps three at a time, and return the sums and any left over.

    It fills `carries`, which has a row for each three.
    """
    third = len(carries)
    one, two, three = bitmaps[:third], bitmaps[third : 2 * third], bitmaps[2 * third : 3 * third]
    rest = np.empty_like(bitmaps[2 * third :])
    rest[third:] = bitmaps[3 * third :]
    either = np.bitwise_xor(one, two, out=rest[:third])
    np.bitwise_and(one, two, out=carries)
    carries |= either & three
    either ^= three
    return rest
