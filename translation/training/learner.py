"""A learner takes a model through the steps of a run. The engine and the judge both learn through it."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from translation.errors import UserError
from translation.training.batches import count_labels
from translation.training.device import best_device, fastest_precision, recorded
from translation.training.model import CrossEntropy, DecoderLayer, EncoderLayer
from translation.training.muon import Muon
from translation.training.recipe import Settings
from translation.training.schedule import Budget, Progress

MAX_GRADIENT_NORM = 1.0
Rates = Iterable[tuple[Iterable[Tensor], float]]
"""Groups of weights, each with its peak rate of learning."""


class Learner:
    """The model is called with the fields of a batch, the last being its labels, and returns their mean loss."""

    def __init__(self, model: nn.Module, layer_rates: Rates, other_rates: Rates, settings: Settings) -> None:
        """The matrices of the layers learn by Muon, and everything else by AdamW."""
        self.device = best_device()
        self.precision = fastest_precision(self.device)
        self._model = model.to(self.device).train()
        self._seed, self._batches_per_step = settings.seed, settings.batches_per_step
        self._backward: Callable[[Tensor], Tensor] = self._add_gradients
        for module in model.modules():
            if isinstance(module, nn.Dropout):
                module.p = settings.dropout
            # Layers of one kind share their compiled kernels, so this is much quicker than compiling the whole.
            if self.device.type == "cuda" and isinstance(module, EncoderLayer | DecoderLayer | CrossEntropy):
                module.compile(dynamic=False)
        layers, others = _learning(layer_rates), _learning(other_rates)
        matrices = [{"params": [each for each in group if each.ndim == 2], "peak": peak} for group, peak in layers]
        others += [([each for each in group if each.ndim == 1], peak) for group, peak in layers]
        rest = [{"params": group, "peak": peak} for group, peak in others]
        self._optimisers = [
            Muon(matrices, settings.weight_decay, self.precision),
            torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0, fused=True),
        ]

    def __str__(self) -> str:
        return f"{self.device.type} in {str(self.precision).removeprefix('torch.')}"

    def learn(self, rounds: Iterable[np.ndarray], progress: Progress, budget: Budget) -> Iterator[float]:
        """Learns from rounds of packed steps, and yields each round's loss. A checkpoint made then loses nothing."""
        if progress.finished:
            return
        clock = None
        for steps in rounds:
            torch.manual_seed(self._seed + progress.steps)
            # A copy to the GPU or a read from it waits for all its work, so a round has only one of each.
            on_device = torch.from_numpy(steps).to(self.device).long()
            if clock is None:
                self._record(on_device[0, 0])
                clock = time.monotonic()
            losses = []
            for step, batches in zip(steps, on_device, strict=True):
                losses.append(self._step(batches, progress.rate_share))
                before, clock = clock, time.monotonic()
                progress.advance(clock - before, count_labels(step), budget)
                if progress.finished:
                    break
            loss = torch.stack(losses).mean().item()
            if not np.isfinite(loss):
                raise UserError("Training diverged. Lower the rates in the recipe.")
            yield loss
            if progress.finished:
                return

    @torch.no_grad()
    def loss_on(self, steps: np.ndarray) -> float:
        """Returns the loss for each label, with no dropout or smoothing."""
        self._model.eval()
        batches = steps.reshape(-1, *steps.shape[2:])
        with torch.compiler.set_stance("force_eager"):
            losses = [self._loss(torch.from_numpy(batch).to(self.device).long()).item() for batch in batches]
        self._model.train()
        return float(np.average(losses, weights=[count_labels(batch) for batch in batches]))

    def optimiser_states(self) -> list[dict[str, Any]]:
        return [optimiser.state_dict() for optimiser in self._optimisers]

    def restore_optimisers(self, states: Sequence[dict[str, Any]]) -> None:
        try:
            for optimiser, state in zip(self._optimisers, states, strict=True):
                optimiser.load_state_dict(state)
        except ValueError as error:
            message = "The checkpoint is of a run with other frozen_layers, or of another release."
            raise UserError(f"{message} Delete it and its engine to start again.") from error

    def _record(self, batch: Tensor) -> None:
        """Compiles and records a GPU's pass over a batch, before the clock of the run starts."""
        if self.device.type != "cuda":
            return
        try:
            self._backward = recorded(self._add_gradients, batch)
        except torch.OutOfMemoryError as error:
            rows = batch.shape[1]
            raise UserError(f"The GPU has too little memory for batches of {rows} rows. Lower batch_rows.") from error
        self._model.zero_grad(set_to_none=False)

    def _step(self, batches: Tensor, rate_share: float) -> Tensor:
        loss = torch.stack([self._backward(batch) for batch in batches]).sum()
        nn.utils.clip_grad_norm_(self._model.parameters(), MAX_GRADIENT_NORM)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = group["peak"] * rate_share
            optimiser.step()
            optimiser.zero_grad(set_to_none=False)  # a recorded pass adds to the very tensors that it first saw
        return loss

    def _add_gradients(self, batch: Tensor) -> Tensor:
        share = self._loss(batch) / self._batches_per_step
        share.backward()
        return share.detach()

    def _loss(self, batch: Tensor) -> Tensor:
        # A recorded pass must cast the weights afresh each time.
        with torch.autocast(self.device.type, torch.bfloat16, self.precision == torch.bfloat16, cache_enabled=False):
            return self._model(*batch)


def _learning(rates: Rates) -> list[tuple[list[Tensor], float]]:
    return [([weights for weights in group if weights.requires_grad], peak) for group, peak in rates]
