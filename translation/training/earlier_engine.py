"""Read an exported engine back into a model, to go on training it. CTranslate2 itself has no reader for Python."""

import struct
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
import torch
from sentencepiece import SentencePieceProcessor
from torch import Tensor

from translation.engines.carrying import MASKS
from translation.errors import UserError
from translation.training.export import PIECE_FILES, variables
from translation.training.model import Dimensions, Transformer
from translation.training.vocabulary import extended

NUMBER_TYPES = ("float32", "int8", "int16", "int32", "float16")


@torch.no_grad()
def read_engine(folder: Path) -> tuple[Transformer, list[SentencePieceProcessor]]:
    if not (folder / "model.bin").is_file():
        raise UserError(f"There is no engine in {folder}: it has no model.bin.")
    try:
        pieces = [SentencePieceProcessor(str(folder / name)) for name in PIECE_FILES]
        if not all(vocabulary.piece_to_id(MASKS[0]) for vocabulary in pieces):
            raise ValueError("Its vocabulary has no masks.")
        with (folder / "model.bin").open("rb") as file:
            stored = _read_variables(file)
        model = Transformer(_dimensions(stored))
        for name, tensors in variables(model):
            values = stored[name]
            for tensor, part in zip(tensors, values.split([len(tensor) for tensor in tensors]), strict=True):
                tensor.copy_(part)
    except (OSError, RuntimeError, ValueError, LookupError, struct.error) as error:
        raise UserError(f"This needs an engine that `train` made, and {folder} is not one.") from error
    return model, pieces


@torch.no_grad()
def with_pieces(
    model: Transformer, vocabularies: Sequence[SentencePieceProcessor], pieces: Sequence[str]
) -> tuple[Transformer, list[SentencePieceProcessor]]:
    """Returns the same engine, whose vocabularies also have these pieces. Each starts from a random embedding."""
    source, target = (extended(vocabulary, pieces) for vocabulary in vocabularies)
    grown = Transformer(replace(model.size, source_pieces=len(source), target_pieces=len(target)))
    for name, weights in model.state_dict().items():
        room = grown.state_dict()[name]
        room[: len(weights)] = weights
        room[len(weights) :] = weights.mean(0) + weights.std(0) * torch.randn_like(room[len(weights) :])
    return grown, [source, target]


def _dimensions(stored: dict[str, Tensor]) -> Dimensions:
    def layers(side: str) -> int:
        return sum(name.startswith(side) and name.endswith("ffn/linear_0/bias") for name in stored)

    return Dimensions(
        width=len(stored["decoder/layer_norm/gamma"]),
        heads=int(stored["decoder/num_heads"]),
        encoder_layers=layers("encoder"),
        encoder_feed_forward=len(stored["encoder/layer_0/ffn/linear_0/bias"]),
        decoder_layers=layers("decoder"),
        decoder_feed_forward=len(stored["decoder/layer_0/ffn/linear_0/bias"]),
        source_pieces=len(stored["encoder/embeddings_0/weight"]),
        target_pieces=len(stored["decoder/embeddings/weight"]),
    )


def _read_variables(file: BinaryIO) -> dict[str, Tensor]:
    def number(kind: str) -> int:
        return int(struct.unpack(kind, file.read(struct.calcsize(kind)))[0])

    def text() -> str:
        return file.read(number("H"))[:-1].decode()

    _version, _spec_name, _revision = number("I"), text(), number("I")
    stored = {}
    for _ in range(number("I")):
        name = text()
        shape = [number("I") for _ in range(number("B"))]
        number_type = NUMBER_TYPES[number("B")]
        stored[name] = torch.tensor(np.frombuffer(file.read(number("I")), number_type).reshape(shape))
    for name in stored:
        if f"{name}_scale" in stored:
            stored[name] = stored[name] / stored[f"{name}_scale"][:, None]
    # A variable that equals another is stored as that one's name.
    for _ in range(number("I")):
        alias, name = text(), text()
        stored[alias] = stored[name]
    return stored
