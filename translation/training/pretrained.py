"""Training starts from a multilingual encoder, which is a BERT model with XLM-R's SentencePiece vocabulary."""

import json
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from sentencepiece import SentencePieceProcessor

from translation.errors import UserError

FILES = ("config.json", "model.safetensors", "sentencepiece.bpe.model")
# The embedding table starts <s> <pad> </s> <unk>, where SentencePiece starts <unk> <s> </s>.
SPECIAL_ROWS = {0: 3, 1: 0, 2: 2}


class PretrainedEncoder:
    def __init__(self, folder: Path) -> None:
        for name in FILES:
            if not (folder / name).is_file():
                raise UserError(f"{folder} has no {name}. Run `orikaeshi install meaning`, or give --encoder.")
        try:
            config = json.loads((folder / "config.json").read_bytes())
            self.width: int = config["hidden_size"]
            self.heads: int = config["num_attention_heads"]
            self.feed_forward: int = config["intermediate_size"]
            self.layers: int = config["num_hidden_layers"]
            self.pieces = SentencePieceProcessor(str(folder / "sentencepiece.bpe.model"))
            self._weights = safe_open(folder / "model.safetensors", "pt")
        except (OSError, RuntimeError, ValueError, KeyError, SafetensorError) as error:
            raise UserError(f"The encoder in {folder} cannot be loaded: {error}") from error
        self.log_probabilities = np.array([self.pieces.get_score(piece) for piece in range(len(self.pieces))])

    def tensor(self, name: str) -> torch.Tensor:
        try:
            weights: torch.Tensor = self._weights.get_tensor(name)
        except SafetensorError as error:
            raise UserError(f"The encoder is not a BERT model: it has no {name}.") from error
        return weights.float()

    def embeddings(self, pieces: list[str]) -> torch.Tensor:
        """Returns one row for each piece. Pieces new to the encoder get distinct random rows of the usual size."""
        ids = self.pieces.piece_to_id(pieces)
        table = self.tensor("embeddings.word_embeddings.weight")[[SPECIAL_ROWS.get(id_, id_ + 1) for id_ in ids]]
        new = [row for row, id_ in enumerate(ids) if id_ == 0 and row > 0]
        table[new] = table.mean(0) + table.std(0) * torch.randn(len(new), self.width)
        return table
