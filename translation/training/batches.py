"""Pack several sentences into each row, so that batches have one shape and almost no padding."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from translation.training.mixture import Example

IGNORED = -100
FILL = 0.96


class Batch(NamedTuple):
    """Each is rows by columns. A sentence number tells the sentences of a row apart, and is 0 for padding."""

    source: torch.Tensor
    source_positions: torch.Tensor
    source_sentences: torch.Tensor
    target: torch.Tensor
    target_positions: torch.Tensor
    target_sentences: torch.Tensor
    labels: torch.Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device) for tensor in self))


def pack(examples: Sequence[Example], max_pieces: int, batch_rows: int) -> list[Batch]:
    if not examples:
        return []
    lengths = np.array([(len(example.source), len(example.target) - 1) for example in examples])
    totals = lengths.sum(0)
    # The wordier language gets wider rows, so that both sides fill up together.
    widths = np.round(np.minimum(totals / totals.min(), 2) * max_pieces / 4).astype(int) * 4
    widths = widths.clip(max_pieces)
    count = math.ceil((totals / widths).max() / FILL / batch_rows) * batch_rows
    rows: list[list[Example]] = [[] for _ in range(count)]
    used = np.zeros((count, 2), int)
    for index in np.argsort(-lengths.sum(1), kind="stable"):
        fullness = ((used + lengths[index]) / widths).max(1)
        if fullness.min() > 1:
            rows += [[] for _ in range(batch_rows)]
            used = np.vstack([used, np.zeros((batch_rows, 2), int)])
            fullness = np.append(fullness, np.zeros(batch_rows))
        row = int(fullness.argmin())
        rows[row].append(examples[index])
        used[row] += lengths[index]
    # Rows are in order of their longest sentence. Striding gives each batch some of every length.
    stride = len(rows) // batch_rows
    return [_batch(rows[start::stride], *widths) for start in range(stride)]


def _batch(rows: list[list[Example]], source_width: int, target_width: int) -> Batch:
    source = np.zeros((3, len(rows), source_width), np.int64)
    target = np.zeros((4, len(rows), target_width), np.int64)
    target[3] = IGNORED
    for row, examples in enumerate(rows):
        _fill(source[:, row], [example.source for example in examples])
        _fill(target[:, row], [example.target[:-1] for example in examples])
        labels = [piece for example in examples for piece in example.target[1:]]
        target[3, row, : len(labels)] = labels
    return Batch(*torch.from_numpy(source), *torch.from_numpy(target))


def _fill(row: np.ndarray, sentences: list[list[int]]) -> None:
    cells = [(piece, place, number) for number, ids in enumerate(sentences, 1) for place, piece in enumerate(ids)]
    row[:3, : len(cells)] = np.array(cells).reshape(-1, 3).T
