"""The judge is the multilingual encoder, reading a source and its translation together."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from ctranslate2.specs import EmbeddingsMerge, TransformerEncoderModelSpec
from torch import Tensor, nn
from torch.nn import functional

from translation.training.batches import IGNORED
from translation.training.export import Variables, encoder_spec, encoder_variables, fill, save
from translation.training.model import NORM_EPSILON, POSITIONS, EncoderLayer, mask_of, same_sentence
from translation.training.pretrained import PretrainedEncoder
from translation.training.warm_start import load_layers

FIELDS = 4
"""A batch has this many fields, which are the arguments of `Judge.forward`."""
TRANSLATION_FROM = POSITIONS
"""Positions count from 0 in the source, and from here in the translation."""
FULL_CHANCE = 255
"""Labels are whole numbers, and this one stands for certainty."""
# The loss on the pieces counts for this many times that on the sentence.
BLAME_WEIGHT = 3
# The two sides start this far apart, as a share of the spread of the pieces' embeddings.
SIDE_DISTANCE = 0.3


class Judge(nn.Module):
    @torch.no_grad()
    def __init__(self, encoder: PretrainedEncoder, vocabulary: Sequence[str]) -> None:
        super().__init__()
        self.vocabulary, self.heads = list(vocabulary), encoder.heads
        self.pieces = nn.Parameter(encoder.embeddings(self.vocabulary))
        self.positions = nn.Parameter(encoder.tensor("embeddings.position_embeddings.weight")[:POSITIONS].clone())
        side = encoder.tensor("embeddings.token_type_embeddings.weight")[0]
        self.sides = nn.Parameter(
            torch.stack([side, side + SIDE_DISTANCE * self.pieces.std() * torch.randn_like(side)])
        )
        self.norm = nn.LayerNorm(encoder.width, NORM_EPSILON)
        self.drop = nn.Dropout(0)
        self.layers = nn.ModuleList(
            EncoderLayer(encoder.width, encoder.heads, encoder.feed_forward) for _ in range(encoder.layers)
        )
        load_layers(self.norm, self.layers, encoder)
        self.head = nn.Linear(encoder.width, 1)

    def forward(self, pieces: Tensor, positions: Tensor, examples: Tensor, labels: Tensor) -> Tensor:
        """Returns the loss on a batch. `examples` numbers those of a row, and is 0 for padding."""
        chances = labels.clamp(min=0) / FULL_CHANCE
        logits = self.logits(pieces, positions, examples)
        losses = functional.binary_cross_entropy_with_logits(logits, chances, reduction="none")
        of_sentences, of_pieces = (
            (losses * counted).sum() / counted.sum().clamp(min=1)
            for counted in ((labels != IGNORED) & (positions == 0), (labels != IGNORED) & (positions > 0))
        )
        return of_sentences + BLAME_WEIGHT * of_pieces

    def logits(self, pieces: Tensor, positions: Tensor, examples: Tensor) -> Tensor:
        """The logit of a source's first piece is for the translation being wrong, and the others are for blame."""
        states = functional.embedding(pieces, self.pieces) + functional.embedding(positions, self._placed())
        states = self.drop(self.norm(states))
        mask = mask_of(same_sentence(examples, examples))
        for layer in self.layers:
            states = layer(states, mask)
        return self.head.forward(states)[..., 0].float()

    def export(self, folder: Path) -> None:
        """Writes a CTranslate2 encoder, and the last layer beside it, for which CTranslate2 has no place."""
        spec = TransformerEncoderModelSpec(
            encoder_spec(len(self.layers), self.heads, num_source_embeddings=2, embeddings_merge=EmbeddingsMerge.ADD)
        )
        fill(spec, self._variables())
        spec.register_vocabulary(self.vocabulary)
        head = {"weight": [round(each, 6) for each in self.head.weight[0].tolist()], "bias": self.head.bias.item()}
        save(spec, {"head.json": json.dumps(head).encode()}, folder)

    def _placed(self) -> Tensor:
        return (self.sides[:, None] + self.positions).flatten(0, 1)

    def _variables(self) -> Variables:
        yield "encoder/embeddings_0/weight", [self.pieces]
        # CTranslate2's positions cannot start again in the translation, so ours travel as its token types.
        yield "encoder/embeddings_1/weight", [self._placed()]
        yield "encoder/position_encodings/encodings", [torch.zeros_like(self._placed())]
        yield from encoder_variables(self.norm, self.layers)
