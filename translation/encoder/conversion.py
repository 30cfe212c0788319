"""A BERT model with XLM-R's vocabulary, from safetensors to CTranslate2 with 8-bit weights."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import Activation, TransformerEncoderModelSpec, TransformerEncoderSpec
from safetensors import SafetensorError
from safetensors.numpy import load_file
from sentencepiece import SentencePieceProcessor

from translation.downloads import publish
from translation.encoder.files import PIECES_FILE, SIGNATURE_FILE
from translation.errors import UserError

Tensors = dict[str, np.ndarray]


def convert(source_folder: Path, folder: Path) -> None:
    try:
        config = json.loads((source_folder / "config.json").read_bytes())
        pieces = SentencePieceProcessor(str(source_folder / PIECES_FILE))
        spec = _spec(config, load_file(source_folder / "model.safetensors"), pieces)
    except (OSError, RuntimeError, ValueError, LookupError, SafetensorError) as error:
        raise UserError(f"{source_folder} does not hold the meaning model: {error!r}") from error
    draft = folder.with_suffix(".draft")
    draft.mkdir(parents=True, exist_ok=True)
    spec.save(str(draft))
    shutil.copyfile(source_folder / PIECES_FILE, draft / PIECES_FILE)
    with (draft / "model.bin").open("rb") as model:
        (draft / SIGNATURE_FILE).write_text(f"minilm-{hashlib.file_digest(model, 'sha256').hexdigest()[:8]}")
    publish(draft, folder)


def _spec(config: dict[str, Any], tensors: Tensors, pieces: SentencePieceProcessor) -> TransformerEncoderModelSpec:
    encoder = TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    # The table starts <s> <pad> </s> <unk>, where SentencePiece starts <unk> <s> </s>. Ours follows SentencePiece.
    encoder.embeddings[0].weight = tensors["embeddings.word_embeddings.weight"][[3, 0, 2, *range(4, len(pieces) + 1)]]
    # Every text is of the first segment type, so that vector can join the positions'.
    encoder.position_encodings.encodings = (
        tensors["embeddings.position_embeddings.weight"] + tensors["embeddings.token_type_embeddings.weight"][0]
    )
    _fill_norm(encoder.layernorm_embedding, tensors, "embeddings")
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        projections = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        _fill_linear(layer.self_attention.linear[0], tensors, *projections)
        _fill_linear(layer.self_attention.linear[1], tensors, f"{name}.attention.output.dense")
        _fill_norm(layer.self_attention.layer_norm, tensors, f"{name}.attention.output")
        _fill_linear(layer.ffn.linear_0, tensors, f"{name}.intermediate.dense")
        _fill_linear(layer.ffn.linear_1, tensors, f"{name}.output.dense")
        _fill_norm(layer.ffn.layer_norm, tensors, f"{name}.output")

    spec = TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.register_vocabulary(pieces.id_to_piece(list(range(len(pieces)))))
    spec.validate()
    spec.optimize("int8")
    return spec


def _fill_linear(linear: Any, tensors: Tensors, *names: str) -> None:
    linear.weight = np.concatenate([tensors[f"{name}.weight"] for name in names])
    linear.bias = np.concatenate([tensors[f"{name}.bias"] for name in names])


def _fill_norm(norm: Any, tensors: Tensors, name: str) -> None:
    norm.gamma, norm.beta = tensors[f"{name}.LayerNorm.weight"], tensors[f"{name}.LayerNorm.bias"]
