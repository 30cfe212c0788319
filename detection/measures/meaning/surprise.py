"""Forced decoding: how surprised a translation model is by each piece of a text, given the text in the other language.

A word that the translation dropped is hard to predict from the translation, and one that it made up is hard to predict
from the source. The model only scores here, so it can weigh any engine's output.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from detection.measures.meaning.pieces import UNKNOWN, Pieces

if TYPE_CHECKING:
    from translation.engines.ctranslate_model import Model

BATCH_PIECES = 192  # scores over the whole vocabulary outgrow the processor's cache in larger batches


def start_surprises(model: "Model", given: Sequence[Pieces], scored: Sequence[Pieces]) -> Iterator[NDArray[np.float64]]:
    """Begin in the background. Each result is the negative log probability of each scored piece, and of the end."""
    pending = model.translator.score_batch(
        [each.texts or ["▁"] for each in given],
        [each.texts for each in scored],
        max_batch_size=BATCH_PIECES,
        batch_type="tokens",
        asynchronous=True,
    )
    # No model can predict a character that it has no piece for, however good the translation.
    return (
        -np.array(job.result().log_probs) * [text != UNKNOWN for text in [*each.texts, ""]]
        for job, each in zip(pending, scored, strict=True)
    )
