"""Write a model in CTranslate2's format, with 8-bit weights."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from pathlib import Path
from typing import Any

import torch
from ctranslate2.specs import Activation, ModelSpec, TransformerDecoderSpec, TransformerEncoderSpec, TransformerSpec
from sentencepiece import SentencePieceProcessor
from torch import Tensor, nn

from translation.training.model import NORM_EPSILON, Attention, DecoderLayer, EncoderLayer, Transformer
from translation.training.recipe import Settings
from translation.training.vocabulary import all_pieces

PIECE_FILES = ("src.spm.model", "tgt.spm.model")
Variables = Iterator[tuple[str, Sequence[Tensor]]]


def export(model: Transformer, pieces: Sequence[SentencePieceProcessor], settings: Settings, folder: Path) -> None:
    size = model.size
    spec = TransformerSpec(
        encoder_spec(size.encoder_layers, size.heads), TransformerDecoderSpec(size.decoder_layers, size.heads)
    )
    fill(spec, variables(model))
    spec.config.add_source_bos = spec.config.add_source_eos = True
    spec.config.add_attribute("max_pieces", settings.max_pieces)
    spec.config.add_attribute("second_try", settings.second_try)
    spec.config.add_attribute("tokenisation", settings.tokenisation)
    spec.register_source_vocabulary(all_pieces(pieces[0]))
    spec.register_target_vocabulary(all_pieces(pieces[1]))
    save(spec, {name: each.serialized_model_proto() for name, each in zip(PIECE_FILES, pieces, strict=True)}, folder)


def encoder_spec(layers: int, heads: int, **options: Any) -> TransformerEncoderSpec:
    """Returns CTranslate2's description of a BERT encoder, with no weights yet."""
    spec = TransformerEncoderSpec(
        layers, heads, pre_norm=False, activation=Activation.GELU, layernorm_embedding=True, **options
    )
    spec.scale_embeddings = False
    return spec


def fill(spec: ModelSpec, weights: Variables) -> None:
    for name, tensors in weights:
        *path, attribute = name.split("/")
        setattr(reduce(_child, path, spec), attribute, torch.cat(list(tensors)).detach().cpu().numpy())
    spec.config.layer_norm_epsilon = NORM_EPSILON


def save(spec: ModelSpec, files: Mapping[str, bytes], folder: Path) -> None:
    """Writes the model and its further files. The folder is replaced only once they are all written."""
    spec.validate()
    spec.optimize("int8_float16")
    unfinished = folder.with_name(f"{folder.name}.part")
    unfinished.mkdir(exist_ok=True)
    spec.save(str(unfinished))
    for name, contents in files.items():
        (unfinished / name).write_bytes(contents)
    shutil.rmtree(folder, ignore_errors=True)
    unfinished.rename(folder)


def variables(model: Transformer) -> Variables:
    """Yields each of CTranslate2's variables, and the tensors of ours that are stacked to make it."""
    yield "encoder/embeddings_0/weight", [model.source_embeddings.weight]
    yield "encoder/position_encodings/encodings", [model.source_positions.weight]
    yield from encoder_variables(model.source_norm, model.encoder)
    yield "decoder/embeddings/weight", [model.target_embeddings.weight]
    yield "decoder/position_encodings/encodings", [model.target_positions]
    yield from _norm("decoder/layer_norm", model.target_norm)
    yield "decoder/projection/weight", [model.target_embeddings.weight]
    yield "decoder/projection/bias", [model.output_bias]
    yield from _layers("decoder", model.decoder)


def encoder_variables(norm: nn.LayerNorm, layers: nn.ModuleList) -> Variables:
    yield from _norm("encoder/layernorm_embedding", norm)
    yield from _layers("encoder", layers)


def _layers(side: str, layers: nn.ModuleList) -> Variables:
    for number, layer in enumerate(layers):
        if isinstance(layer, EncoderLayer | DecoderLayer):
            yield from _layer(f"{side}/layer_{number}", layer)


def _layer(name: str, layer: EncoderLayer | DecoderLayer) -> Variables:
    yield from _attention(f"{name}/self_attention", layer.attention, fused=True)
    if isinstance(layer, DecoderLayer):
        yield from _attention(f"{name}/attention", layer.cross, fused=False)
    yield from _linears(f"{name}/ffn", [layer.feed.expand], [layer.feed.output])
    yield from _norm(f"{name}/ffn/layer_norm", layer.feed.norm)


def _attention(name: str, attention: Attention, fused: bool) -> Variables:
    inputs = [[attention.query, attention.key_value]] if fused else [[attention.query], [attention.key_value]]
    yield from _linears(name, *inputs, [attention.output])
    yield from _norm(f"{name}/layer_norm", attention.norm)


def _linears(name: str, *stacks: list[nn.Linear]) -> Variables:
    for number, stack in enumerate(stacks):
        yield f"{name}/linear_{number}/weight", [linear.weight for linear in stack]
        yield f"{name}/linear_{number}/bias", [linear.bias for linear in stack]


def _norm(name: str, norm: nn.LayerNorm) -> Variables:
    yield f"{name}/gamma", [norm.weight]
    yield f"{name}/beta", [norm.bias]


def _child(spec: object, name: str) -> object:
    """`layer_3` is an attribute of that name or, failing that, item 3 of the list `layer`."""
    attribute, _, number = name.rpartition("_")
    return getattr(spec, name) if hasattr(spec, name) else getattr(spec, attribute)[int(number)]
