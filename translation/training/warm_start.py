"""A new model takes its encoder and its embeddings from the pretrained encoder."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from translation.errors import UserError
from translation.training.model import POSITIONS, Dimensions, Transformer
from translation.training.pretrained import PretrainedEncoder
from translation.training.recipe import Shape

# Ours, and the BERT modules whose weights are stacked to fill it.
LAYER_NAMES = {
    "attention.query": ["attention.self.query"],
    "attention.key_value": ["attention.self.key", "attention.self.value"],
    "attention.output": ["attention.output.dense"],
    "attention.norm": ["attention.output.LayerNorm"],
    "feed.expand": ["intermediate.dense"],
    "feed.output": ["output.dense"],
    "feed.norm": ["output.LayerNorm"],
}
COPY_GAIN = 3.0


@torch.no_grad()
def warm_start(
    encoder: PretrainedEncoder, shape: Shape, source: list[str], target: list[str], frequencies: np.ndarray
) -> Transformer:
    if shape.encoder_layers > encoder.layers:
        raise UserError(f"encoder_layers is {shape.encoder_layers}, but the encoder has {encoder.layers}.")
    model = Transformer(
        Dimensions(
            width=encoder.width,
            heads=encoder.heads,
            encoder_layers=shape.encoder_layers,
            encoder_feed_forward=encoder.feed_forward,
            decoder_layers=shape.decoder_layers,
            decoder_feed_forward=shape.feed_forward,
            source_pieces=len(source),
            target_pieces=len(target),
        )
    )
    # Seeded alike, so that a mask starts with the same embedding on both sides.
    with torch.random.fork_rng(devices=[]):
        model.source_embeddings.weight.copy_(encoder.embeddings(source))
    embeddings = encoder.embeddings(target)
    model.target_embeddings.weight.copy_(functional.normalize(embeddings - embeddings.mean(0)))
    model.output_bias.copy_(torch.from_numpy(np.log(frequencies / frequencies.mean())))

    positions = encoder.tensor("embeddings.position_embeddings.weight")[:POSITIONS]
    model.source_positions.weight[: len(positions)] = (
        positions + encoder.tensor("embeddings.token_type_embeddings.weight")[0]
    )
    load_layers(model.source_norm, model.encoder, encoder)

    # A word and its translation lie close together in the encoder's space, so a last layer that passes on
    # what it attends to can already translate and copy, even words that the corpus barely has.
    passing_on = COPY_GAIN * torch.eye(encoder.width)
    model.decoder[-1].get_parameter("cross.key_value.weight")[encoder.width :] = passing_on
    model.decoder[-1].get_parameter("cross.output.weight").copy_(passing_on)
    return model


def load_layers(norm: nn.LayerNorm, layers: nn.ModuleList, encoder: PretrainedEncoder) -> None:
    """Fills the norm of the embeddings, and the layers above it, from the pretrained encoder."""
    _load(norm, encoder, ["embeddings.LayerNorm"])
    for number, layer in enumerate(layers):
        for ours, theirs in LAYER_NAMES.items():
            _load(layer.get_submodule(ours), encoder, [f"encoder.layer.{number}.{name}" for name in theirs])


def _load(module: nn.Module, encoder: PretrainedEncoder, names: list[str]) -> None:
    module.load_state_dict(
        {kind: torch.cat([encoder.tensor(f"{name}.{kind}") for name in names]) for kind in ("weight", "bias")}
    )
