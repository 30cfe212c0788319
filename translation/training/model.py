"""A Transformer that CTranslate2 can run: BERT's post-norm encoder under a small pre-norm decoder."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from translation.training.batches import Batch

POSITIONS = 256
NORM_EPSILON = 1e-12


@dataclass(frozen=True)
class Dimensions:
    width: int
    heads: int
    encoder_layers: int
    encoder_feed_forward: int
    decoder_layers: int
    decoder_feed_forward: int
    source_pieces: int
    target_pieces: int


class Attention(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.output = nn.Linear(width, width)
        self.norm = nn.LayerNorm(width, NORM_EPSILON)

    def forward(self, states: Tensor, memory: Tensor, mask: Tensor) -> Tensor:
        query, key, value = (
            part.unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for part in (self.query(states), *self.key_value(memory).chunk(2, -1))
        )
        # Spelt out because the fused kernel's backward pass is ten times slower in bfloat16 on a CPU.
        scores = (query * query.shape[-1] ** -0.5) @ key.transpose(-1, -2)
        attended = (scores + mask.to(scores.dtype)).softmax(-1) @ value
        return self.output.forward(attended.transpose(1, 2).flatten(2))


class FeedForward(nn.Module):
    def __init__(self, width: int, inner: int) -> None:
        super().__init__()
        self.expand = nn.Linear(width, inner)
        self.output = nn.Linear(inner, width)
        self.norm = nn.LayerNorm(width, NORM_EPSILON)


class EncoderLayer(nn.Module):
    def __init__(self, size: Dimensions) -> None:
        super().__init__()
        self.attention = Attention(size.width, size.heads)
        self.feed = FeedForward(size.width, size.encoder_feed_forward)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        states = self.attention.norm(states + self.attention(states, states, mask))
        return self.feed.norm.forward(states + self.feed.output(functional.gelu(self.feed.expand(states))))


class DecoderLayer(nn.Module):
    def __init__(self, size: Dimensions) -> None:
        super().__init__()
        self.attention = Attention(size.width, size.heads)
        self.cross = Attention(size.width, size.heads)
        self.feed = FeedForward(size.width, size.decoder_feed_forward)

    def forward(self, states: Tensor, memory: Tensor, own_mask: Tensor, memory_mask: Tensor) -> Tensor:
        normed = self.attention.norm(states)
        states = states + self.attention(normed, normed, own_mask)
        states = states + self.cross(self.cross.norm(states), memory, memory_mask)
        return states + self.feed.output.forward(functional.relu(self.feed.expand(self.feed.norm(states))))


class Transformer(nn.Module):
    target_positions: Tensor

    def __init__(self, size: Dimensions) -> None:
        super().__init__()
        self.size = size
        self.source_embeddings = nn.Embedding(size.source_pieces, size.width)
        self.source_positions = nn.Embedding(POSITIONS, size.width)
        self.source_norm = nn.LayerNorm(size.width, NORM_EPSILON)
        self.encoder = nn.ModuleList(EncoderLayer(size) for _ in range(size.encoder_layers))
        self.target_embeddings = nn.Embedding(size.target_pieces, size.width, sparse=True)
        self.register_buffer("target_positions", _sinusoids(size.width))
        self.decoder = nn.ModuleList(DecoderLayer(size) for _ in range(size.decoder_layers))
        self.target_norm = nn.LayerNorm(size.width, NORM_EPSILON)
        self.output_bias = nn.Parameter(torch.zeros(size.target_pieces))

    def forward(self, batch: Batch) -> Tensor:
        """The decoder's last states. The output layer shares the target embeddings, and is left to the loss."""
        memory = self.source_norm(self.source_embeddings(batch.source) + self.source_positions(batch.source_positions))
        mask = _mask(_same_sentence(batch.source_sentences, batch.source_sentences))
        for layer in self.encoder:
            memory = layer(memory, mask)

        states = self.target_embeddings(batch.target) * self.size.width**0.5
        states = states + self.target_positions[batch.target_positions]
        own_mask = _mask(_same_sentence(batch.target_sentences, batch.target_sentences).tril())
        memory_mask = _mask(_same_sentence(batch.target_sentences, batch.source_sentences))
        for layer in self.decoder:
            states = layer(states, memory, own_mask, memory_mask)
        return self.target_norm.forward(states)

    def freeze(self, layers: int) -> None:
        """Fix the source embeddings and the lowest encoder layers, which then need no backward pass."""
        for module in (self.source_embeddings, self.source_positions, self.source_norm, *list(self.encoder)[:layers]):
            module.requires_grad_(False)


def _same_sentence(queries: Tensor, keys: Tensor) -> Tensor:
    return queries[:, None, :, None] == keys[:, None, None, :]


def _mask(visible: Tensor) -> Tensor:
    # Finite, so that padding, which may see nothing, gives no NaN.
    return torch.where(visible, 0.0, -1e4)


def _sinusoids(width: int) -> Tensor:
    angles = torch.arange(POSITIONS)[:, None] * 1000 ** -torch.linspace(0, 1, width // 2)
    return torch.cat([angles.sin(), angles.cos()], 1)
