"""Arithmetic on a stack of bitmaps, for all their columns at once."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

WORD = 64

Bitmaps = NDArray[np.uint64]


def thin_out(bitmaps: Bitmaps) -> Bitmaps:
    """Going down each column, clears every bit below one that stays set. Works in place."""
    for previous, row in pairwise(bitmaps):
        row &= ~previous
    return bitmaps


def thinned_column_sums(bitmaps: Bitmaps) -> NDArray[np.uint16]:
    """Where no two bits in a row are set, half as many bitmaps will do. Overwrites them."""
    bitmaps[: len(bitmaps) - 1 : 2] |= bitmaps[1::2]
    return column_sums(bitmaps[::2])


def column_sums(bitmaps: Bitmaps) -> NDArray[np.uint16]:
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
