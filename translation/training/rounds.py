"""A round is one draw of examples, packed into some twenty steps. For a GPU, other processes make rounds ahead."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from translation.errors import UserError
from translation.training.batches import pack
from translation.training.checkpoint import State
from translation.training.device import made_ahead
from translation.training.mixture import Draw, Mixture
from translation.training.recipe import Settings


def rounds(state: State, mixture: Mixture, settings: Settings, feeders: int) -> Iterator[np.ndarray]:
    """Yields rounds without end. `state.drawn` counts only those yielded, so a resumed run skips no pair."""
    for draw, steps in made_ahead(partial(_packed, mixture, settings), _draws(state, mixture, settings), feeders):
        if not steps.size:
            raise UserError(f"No pair fits in {settings.max_pieces} pieces of this vocabulary.")
        state.drawn.update(draw.counts)
        yield steps


def _draws(state: State, mixture: Mixture, settings: Settings) -> Iterator[Draw]:
    planned = state.drawn.copy()
    while True:
        # A draw may be planned many rounds ahead, so this is the share of the run at which it will be used.
        share = state.progress.share * planned.total() / max(1, state.drawn.total())
        draw = mixture.draw(settings.pieces_in_a_step, share >= settings.late_from, planned)
        planned = planned + draw.counts
        yield draw


def _packed(mixture: Mixture, settings: Settings, draw: Draw) -> tuple[Draw, np.ndarray]:
    return draw, pack(mixture.examples(draw), settings)
