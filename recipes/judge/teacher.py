"""A teacher is one direction of a trained engine, run in torch so that it translates and scores on the GPU.

Sentences are rows of piece numbers, from `START` to `END` and then padded with `PAD`.
"""

from pathlib import Path
from typing import NamedTuple, cast

import torch
from torch import Tensor
from torch.nn import functional

from translation.training.device import best_device, fastest_precision
from translation.training.earlier_engine import read_engine
from translation.training.model import DecoderLayer, mask_of
from translation.training.vocabulary import CASUAL, END, START, TERSE

PAD, UNKNOWN = -1, 0
SAMPLED_FROM = 4
# The last few translations of a batch are mostly loops, and not worth waiting for.
ENOUGH_ENDED = 0.995


class Memory(NamedTuple):
    """This is what the encoder made of a batch of sources."""

    states: Tensor
    mask: Tensor


class Teacher:
    def __init__(self, folder: Path) -> None:
        self.device = best_device()
        model, self.vocabularies = read_engine(folder)
        self.model = model.to(self.device, fastest_precision(self.device)).eval().requires_grad_(False)

    def read(self, sources: Tensor) -> Memory:
        mask = mask_of(sources != PAD)[:, None, None, :]
        return Memory(self.model.encode(sources.clamp(min=0), places(sources), mask), mask)

    def surprise(self, memory: Memory, targets: Tensor) -> Tensor:
        """Returns each piece's negative log probability, and 0 for the start, unknown pieces and padding."""
        given = targets[:, :-1].clamp(min=0)
        earlier = mask_of(places(given) <= places(given)[:, None])[None, None]
        states = self.model.decode(given, places(given), memory.states, earlier, memory.mask)
        scored = targets[:, 1:] > UNKNOWN
        surprise = torch.zeros(targets.shape, device=self.device)
        logits = self._logits(states[scored])
        surprise[:, 1:][scored] = functional.cross_entropy(logits, targets[:, 1:][scored], reduction="none").float()
        return surprise

    def translate(self, memory: Memory, limit: int, temperature: float = 0) -> Tensor:
        """Takes the likeliest piece each time or, with a temperature, samples. A row cut short has no `END`."""
        layers = cast("list[DecoderLayer]", list(self.model.decoder))
        count, _, width = memory.states.shape
        of_source = [layer.cross.key_value(memory.states) for layer in layers]
        of_target = memory.states.new_zeros(len(layers), count, limit, 2 * width)
        pieces = torch.full((count, limit + 1), START, device=self.device)
        ended = torch.zeros(count, dtype=torch.bool, device=self.device)
        positions = places(pieces)
        for place in range(limit):
            states = self.model.embed_target(pieces[:, place, None].clamp(min=0), positions[place, None])
            everything = states.new_zeros(1, 1, 1, place + 1)
            for layer, source, target in zip(layers, of_source, of_target, strict=True):
                normed = layer.attention.norm(states)
                target[:, place] = layer.attention.key_value(normed[:, 0])
                states = states + layer.attention(normed, target[:, : place + 1], everything)
                states = layer.read_source(states, source, memory.mask)
            chosen = _chosen(self._logits(self.model.target_norm(states[:, 0])), temperature)
            pieces[:, place + 1] = chosen.masked_fill(ended, PAD)
            ended |= chosen == END
            # Asking makes Python wait for the GPU, so it asks only now and then.
            if place % 4 == 3 and ended.float().mean() > ENOUGH_ENDED:
                return pieces[:, : place + 2]
        return pieces

    def _logits(self, states: Tensor) -> Tensor:
        return functional.linear(states, self.model.target_embeddings.weight, self.model.output_bias)


def places(sentences: Tensor) -> Tensor:
    return torch.arange(sentences.shape[1], device=sentences.device)


def _chosen(logits: Tensor, temperature: float) -> Tensor:
    for piece in (UNKNOWN, START, CASUAL, TERSE):
        logits[:, piece] = -torch.inf
    if not temperature:
        return logits.argmax(-1)
    best, pieces = logits.topk(SAMPLED_FROM)
    return pieces.gather(1, (best.float() / temperature).softmax(-1).multinomial(1))[:, 0]
