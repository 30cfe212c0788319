"""One step of learning: the device, the precision and the optimisers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from translation.training.batches import IGNORED, Batch
from translation.training.loss import choose_candidates, summed_loss
from translation.training.model import Transformer
from translation.training.recipe import Settings

WEIGHT_DECAY = 0.01
MAX_GRADIENT_NORM = 1.0


class Learner:
    def __init__(self, model: Transformer, frequencies: np.ndarray, settings: Settings) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.model = model.to(self.device)
        self.bfloat16 = _has_fast_bfloat16(self.device)
        self._frequencies = torch.tensor(frequencies, dtype=torch.float32, device=self.device)
        model.freeze(settings.frozen_layers)
        # A batch touches few embeddings. Its sparse gradient is added into this dense one, which AdamW needs.
        model.target_embeddings.weight.grad = torch.zeros_like(model.target_embeddings.weight)
        self._optimisers = _optimisers(model, settings)

    def step(self, batches: Sequence[Batch], rate_share: float, softmax_pieces: int) -> float:
        """Learn from the batches together, and return their loss for each target piece."""
        pieces = count_labels(batches)
        total = 0.0
        for batch in (batch.to(self.device) for batch in batches):
            candidates = choose_candidates(batch.labels, self._frequencies, softmax_pieces)
            with self._precision():
                loss = summed_loss(self.model, batch, candidates) / pieces
            torch.autograd.backward(loss)
            total += loss.item()
        torch.nn.utils.clip_grad_norm_(self.model.parameters(), MAX_GRADIENT_NORM)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * rate_share
            optimiser.step()
            optimiser.zero_grad(set_to_none=False)
        return total

    @torch.no_grad()
    def loss_on(self, batches: Sequence[Batch]) -> float:
        total = 0.0
        for batch in (batch.to(self.device) for batch in batches):
            candidates = choose_candidates(batch.labels, self._frequencies, len(self._frequencies))
            with self._precision():
                total += summed_loss(self.model, batch, candidates).item()
        return total / count_labels(batches)

    def optimiser_states(self) -> list[dict[str, Any]]:
        return [optimiser.state_dict() for optimiser in self._optimisers]

    def restore_optimisers(self, states: list[dict[str, Any]]) -> None:
        for optimiser, state in zip(self._optimisers, states, strict=True):
            optimiser.load_state_dict(state)

    def _precision(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.bfloat16)


def count_labels(batches: Sequence[Batch]) -> int:
    return sum(int((batch.labels != IGNORED).sum()) for batch in batches)


def _has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _optimisers(model: Transformer, settings: Settings) -> list[torch.optim.Optimizer]:
    """Muon for the layers' matrices, and AdamW for the rest."""
    matrices, others = [], [{"params": [model.target_embeddings.weight], "peak": settings.embedding_rate}]
    others.append({"params": [model.output_bias, *model.target_norm.parameters()], "peak": settings.rate})
    for layers, peak in ((model.encoder, settings.encoder_rate), (model.decoder, settings.rate)):
        learning = [weights for weights in layers.parameters() if weights.requires_grad]
        matrices.append({"params": [weights for weights in learning if weights.ndim == 2], "peak": peak})
        others.append({"params": [weights for weights in learning if weights.ndim == 1], "peak": peak})
    return [
        torch.optim.Muon(matrices, weight_decay=WEIGHT_DECAY, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True),
    ]
