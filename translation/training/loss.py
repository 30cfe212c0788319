"""Cross-entropy over the whole vocabulary or, several times cheaper, over a sample of it."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from translation.training.batches import IGNORED, Batch
from translation.training.model import Transformer


class Candidates(NamedTuple):
    pieces: Tensor
    correction: Tensor
    """Added to the logits, so that a sampled piece also stands for those left out."""
    labels: Tensor
    """The right answers, as places in `pieces`."""


def choose_candidates(labels: Tensor, frequencies: Tensor, size: int) -> Candidates:
    """The right answers and a priority sample of the other pieces, whose sum estimates the softmax's without bias."""
    everything = torch.arange(len(frequencies), device=labels.device)
    answers = labels[labels != IGNORED].unique()
    size = max(size, 2 * len(answers))
    if size >= len(frequencies):
        return Candidates(everything, torch.zeros_like(frequencies), labels)
    weights = frequencies.sqrt().index_fill(0, answers, torch.inf)
    priorities, pieces = (weights / (1 - torch.rand_like(weights))).topk(size + 1)
    pieces = pieces[:size]
    chances = (weights[pieces] / priorities[size]).clamp(max=1)
    places = torch.zeros_like(everything).index_copy(0, pieces, everything[:size])
    return Candidates(pieces, -chances.log(), torch.where(labels == IGNORED, IGNORED, places[labels.clamp(min=0)]))


def summed_loss(model: Transformer, batch: Batch, candidates: Candidates) -> Tensor:
    bias = model.output_bias[candidates.pieces] + candidates.correction
    logits = functional.linear(model(batch).flatten(0, 1), model.target_embeddings(candidates.pieces), bias)
    return functional.cross_entropy(logits, candidates.labels.flatten(), ignore_index=IGNORED, reduction="sum")
