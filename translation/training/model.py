"""The engine is a Transformer that CTranslate2 can run: BERT's post-norm encoder under a small pre-norm decoder."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from translation.training.batches import IGNORED, Batch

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

    def forward(self, states: Tensor, keys_and_values: Tensor, mask: Tensor) -> Tensor:
        """`keys_and_values` is what `key_value` makes of the states attended to, which a decoder can keep."""
        query, key, value = (
            part.unflatten(-1, (self.heads, -1)).transpose(1, 2)
            for part in (self.query(states), *keys_and_values.chunk(2, -1))
        )
        if query.is_cuda:
            attended = functional.scaled_dot_product_attention(query, key, value, mask.to(query.dtype))
        else:  # the fused kernel's backward pass is ten times slower in bfloat16 on a CPU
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
    def __init__(self, width: int, heads: int, inner: int) -> None:
        super().__init__()
        self.attention = Attention(width, heads)
        self.feed = FeedForward(width, inner)
        self.drop = nn.Dropout(0)

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        attended = self.attention(states, self.attention.key_value(states), mask)
        states = self.attention.norm(states + self.drop(attended))
        return self.feed.norm.forward(states + self.drop(self.feed.output(functional.gelu(self.feed.expand(states)))))


class DecoderLayer(nn.Module):
    def __init__(self, width: int, heads: int, inner: int) -> None:
        super().__init__()
        self.attention = Attention(width, heads)
        self.cross = Attention(width, heads)
        self.feed = FeedForward(width, inner)
        self.drop = nn.Dropout(0)

    def forward(self, states: Tensor, memory: Tensor, own_mask: Tensor, memory_mask: Tensor) -> Tensor:
        normed = self.attention.norm(states)
        states = states + self.drop(self.attention(normed, self.attention.key_value(normed), own_mask))
        return self.read_source(states, self.cross.key_value(memory), memory_mask)

    def read_source(self, states: Tensor, keys_and_values: Tensor, mask: Tensor) -> Tensor:
        """This is the rest of the layer, after it has attended to the translation so far."""
        states = states + self.drop(self.cross(self.cross.norm(states), keys_and_values, mask))
        return states + self.drop(self.feed.output(functional.relu(self.feed.expand(self.feed.norm(states)))))


class CrossEntropy(nn.Module):
    """The output layer and the loss are one module, so that compiling it spares a float32 copy of the logits."""

    smoothing = 0.0

    def forward(self, states: Tensor, weight: Tensor, bias: Tensor, labels: Tensor) -> Tensor:
        logits = functional.linear(states.flatten(0, 1), weight, bias).float()
        smoothing = self.smoothing if self.training else 0.0
        total = functional.cross_entropy(
            logits, labels.flatten(), ignore_index=IGNORED, reduction="sum", label_smoothing=smoothing
        )
        return total / (labels != IGNORED).sum().clamp(min=1)


class Transformer(nn.Module):
    target_positions: Tensor

    def __init__(self, size: Dimensions) -> None:
        super().__init__()
        self.size = size
        self.source_embeddings = nn.Embedding(size.source_pieces, size.width)
        self.source_positions = nn.Embedding(POSITIONS, size.width)
        self.source_norm = nn.LayerNorm(size.width, NORM_EPSILON)
        self.encoder = nn.ModuleList(
            EncoderLayer(size.width, size.heads, size.encoder_feed_forward) for _ in range(size.encoder_layers)
        )
        self.target_embeddings = nn.Embedding(size.target_pieces, size.width)
        self.register_buffer("target_positions", _sinusoids(size.width))
        self.decoder = nn.ModuleList(
            DecoderLayer(size.width, size.heads, size.decoder_feed_forward) for _ in range(size.decoder_layers)
        )
        self.target_norm = nn.LayerNorm(size.width, NORM_EPSILON)
        self.output_bias = nn.Parameter(torch.zeros(size.target_pieces))
        self.drop = nn.Dropout(0)
        self.loss = CrossEntropy()

    def forward(self, *fields: Tensor) -> Tensor:
        """Returns the mean loss for each label of a `Batch`. The output layer shares the target embeddings."""
        batch = Batch(*fields)
        sources, targets = batch.source_sentences, batch.target_sentences
        memory = self.encode(batch.source, batch.source_positions, mask_of(same_sentence(sources, sources)))
        masks = mask_of(same_sentence(targets, targets).tril()), mask_of(same_sentence(targets, sources))
        states = self.decode(batch.target, batch.target_positions, memory, *masks)
        return self.loss(states, self.target_embeddings.weight, self.output_bias, batch.labels)

    def encode(self, pieces: Tensor, positions: Tensor, mask: Tensor) -> Tensor:
        memory: Tensor = self.drop(self.source_norm(self.source_embeddings(pieces) + self.source_positions(positions)))
        for layer in self.encoder:
            memory = layer(memory, mask)
        return memory

    def embed_target(self, pieces: Tensor, positions: Tensor) -> Tensor:
        return self.drop.forward(
            self.target_embeddings(pieces) * self.size.width**0.5 + self.target_positions[positions]
        )

    def decode(
        self, pieces: Tensor, positions: Tensor, memory: Tensor, own_mask: Tensor, memory_mask: Tensor
    ) -> Tensor:
        states = self.embed_target(pieces, positions)
        for layer in self.decoder:
            states = layer(states, memory, own_mask, memory_mask)
        return self.target_norm.forward(states)

    def freeze(self, layers: int) -> None:
        """Fixes the lowest encoder layers and the embeddings under them, which then need no backward pass."""
        for module in (self.source_embeddings, self.source_positions, self.source_norm, *list(self.encoder)[:layers]):
            module.requires_grad_(not layers)


def same_sentence(queries: Tensor, keys: Tensor) -> Tensor:
    return queries[:, None, :, None] == keys[:, None, None, :]


def mask_of(visible: Tensor) -> Tensor:
    # Finite, so that padding, which may see nothing, gives no NaN.
    return torch.where(visible, 0.0, -1e4)


def _sinusoids(width: int) -> Tensor:
    angles = torch.arange(POSITIONS)[:, None] * 1000 ** -torch.linspace(0, 1, width // 2)
    return torch.cat([angles.sin(), angles.cos()], 1)
