"""Sentences are packed several to a row, so that every batch has one shape and little padding.

One shape lets a GPU compile its kernels once.
"""

import math
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from torch import Tensor

from translation.training.mixture import Example
from translation.training.recipe import Settings

IGNORED = -100
"""The label of a cell from which nothing is learned."""
# Sentences are sorted only within a window, so that long and short ones meet in a row.
WINDOW = 48
OPEN_ROWS = 16


class Batch(NamedTuple):
    """Each field is rows by columns. A sentence number tells the sentences of a row apart, and is 0 for padding."""

    source: Tensor
    source_positions: Tensor
    source_sentences: Tensor
    target: Tensor
    target_positions: Tensor
    target_sentences: Tensor
    labels: Tensor


def pack(examples: Sequence[Example], settings: Settings) -> np.ndarray:
    """Returns steps by batches by the fields of a `Batch` by rows by columns."""
    lengths = np.array([(len(example.source), len(example.target) - 1) for example in examples], int).reshape(-1, 2)
    starts, rows = lay_out(lengths, settings.max_pieces)
    cells = empty_cells(len(Batch._fields), rows, settings)
    sides = [example.source for example in examples], [example.target[:-1] for example in examples]
    for side, sentences in enumerate(sides):
        numbers, positions = unrolled(lengths[:, side])
        places = starts[numbers, side] + positions
        cells[3 * side : 3 * side + 3, places] = np.fromiter(chain(*sentences), np.int32), positions, numbers + 1
    cells[-1, places] = np.fromiter(chain.from_iterable(example.target[1:] for example in examples), np.int32)
    return into_steps(cells, settings)


def lay_out(lengths: np.ndarray, width: int) -> tuple[np.ndarray, int]:
    """Puts each pair of lengths in the first recent row that has room for both.

    Returns the cell at which each side starts, counting through the rows, and the number of rows.
    """
    order = np.lexsort((-lengths.max(1), np.arange(len(lengths)) // WINDOW))
    starts = []
    used: list[list[int]] = []
    for first, second in lengths[order].tolist():
        for row in range(max(0, len(used) - OPEN_ROWS), len(used)):
            if used[row][0] + first <= width and used[row][1] + second <= width:
                break
        else:
            row = len(used)
            used.append([0, 0])
        starts.append((row * width + used[row][0], row * width + used[row][1]))
        used[row] = [used[row][0] + first, used[row][1] + second]
    return np.array(starts, int).reshape(-1, 2)[order.argsort()], len(used)


def unrolled(lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns the sentence and the position of each piece, when sentences of these lengths stand end to end."""
    numbers = np.repeat(np.arange(len(lengths)), lengths)
    return numbers, np.arange(len(numbers)) - (lengths.cumsum() - lengths)[numbers]


def empty_cells(fields: int, rows: int, settings: Settings) -> np.ndarray:
    """Returns padding for enough whole steps to hold the rows. The last field is for labels."""
    steps = math.ceil(rows * settings.max_pieces / settings.pieces_in_a_step)
    cells = np.zeros((fields, steps * settings.pieces_in_a_step), np.int32)
    cells[-1] = IGNORED
    return cells


def into_steps(cells: np.ndarray, settings: Settings) -> np.ndarray:
    """Deals the rows out like cards, so that all batches get the same share of the padding."""
    steps = cells.shape[1] // settings.pieces_in_a_step
    rows = cells.reshape(len(cells), settings.batch_rows, steps, settings.batches_per_step, settings.max_pieces)
    return np.ascontiguousarray(rows.transpose(2, 3, 0, 1, 4))


def count_labels(batches: np.ndarray) -> int:
    return int((batches[..., -1, :, :] != IGNORED).sum())
