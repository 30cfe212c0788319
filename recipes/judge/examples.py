"""Graded examples are stored end to end, since there are millions, and packed into rows as the judge needs them."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from recipes.judge.grades import Graded
from recipes.judge.model import FIELDS, FULL_CHANCE, TRANSLATION_FROM
from recipes.judge.teacher import PAD
from translation.training.batches import IGNORED, empty_cells, into_steps, lay_out, unrolled
from translation.training.recipe import Settings
from translation.training.vocabulary import END

STEPS_IN_A_ROUND = 20


class Examples(NamedTuple):
    """An example is the pieces of its source and then of its translation, each with a label."""

    pieces: np.ndarray
    labels: np.ndarray
    source_lengths: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, graded: Graded, source_numbers: Tensor, target_numbers: Tensor) -> "Examples":
        """The numbers give each language's pieces their places in the judge's one vocabulary."""
        source, translation, wrong, blame = (field[graded.kept] for field in graded[:4])
        chances = torch.cat([wrong[:, None], blame[:, 1:]], 1)
        labels = (FULL_CHANCE * chances).round().masked_fill(source == END, IGNORED)
        labels = torch.cat([labels, torch.full_like(translation, IGNORED)], 1)
        pieces = torch.cat([source_numbers[source], target_numbers[translation]], 1)
        real = torch.cat([source, translation], 1) != PAD
        fields = pieces[real].int(), labels[real].short(), (source != PAD).sum(1), real.sum(1)
        return cls(*(field.cpu().numpy() for field in fields))

    @classmethod
    def joined(cls, several: Sequence["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*several, strict=True)))

    @property
    def starts(self) -> np.ndarray:
        return self.lengths.cumsum() - self.lengths

    @property
    def wrong_share(self) -> float:
        return float(self.labels[self.starts].sum() / FULL_CHANCE / max(1, len(self.lengths)))


def draws(examples: Examples, settings: Settings) -> Iterator[np.ndarray]:
    """Yields, without end, the numbers of the examples of each round. Each comes once before any comes again."""
    rounds = max(1, len(examples.pieces) // (STEPS_IN_A_ROUND * settings.pieces_in_a_step))
    for epoch in count():
        order = np.random.default_rng([settings.seed, epoch]).permutation(len(examples.lengths))
        yield from np.array_split(order, rounds)


def packed(examples: Examples, settings: Settings, chosen: np.ndarray) -> np.ndarray:
    """Returns steps of batches that have the fields of `Judge.forward`."""
    lengths = examples.lengths[chosen]
    starts, rows = lay_out(np.stack([lengths, lengths], 1), settings.max_pieces)
    numbers, places = unrolled(lengths)
    stored = examples.starts[chosen][numbers] + places
    past_source = places - examples.source_lengths[chosen][numbers]
    positions = np.where(past_source < 0, places, TRANSLATION_FROM + past_source)
    cells = empty_cells(FIELDS, rows, settings)
    cells[:, starts[numbers, 0] + places] = examples.pieces[stored], positions, numbers + 1, examples.labels[stored]
    return into_steps(cells, settings)
