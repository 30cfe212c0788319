"""Muon is an optimiser for matrices that makes each update orthogonal.

This one gives the updates of `torch.optim.Muon`, but works on all matrices of one shape at once. One at a time,
matrices this small leave a GPU waiting for Python.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.95
# Five rounds of this quintic take every singular value close to 1 (Newton-Schulz iteration).
ROUNDS, LINEAR, CUBIC, QUINTIC = 5, 3.4445, -4.775, 2.0315
# Scales an update to the usual size of AdamW's, so that the two share their rates.
ADAMW_SIZE = 0.2


class Muon(torch.optim.Optimizer):
    def __init__(self, groups: Iterable[dict[str, Any]], weight_decay: float, precision: torch.dtype) -> None:
        stacks = []
        for group in groups:
            by_shape = defaultdict(list)
            for matrix in group["params"]:
                by_shape[matrix.shape].append(matrix)
            stacks += [group | {"params": matrices} for matrices in by_shape.values()]
        super().__init__(stacks, {"lr": 0.0, "weight_decay": weight_decay})
        self._precision = precision

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            matrices = group["params"]
            gradients = torch.stack([matrix.grad for matrix in matrices])
            state = self.state[matrices[0]]
            if not state:
                state["momentum"] = torch.zeros_like(gradients)
            ahead = gradients.lerp_(state["momentum"].lerp_(gradients, 1 - MOMENTUM), MOMENTUM)
            updates = _orthogonal(ahead.to(self._precision)).float().contiguous()
            size = ADAMW_SIZE * max(matrices[0].shape) ** 0.5
            torch._foreach_mul_(matrices, 1 - group["lr"] * group["weight_decay"])
            torch._foreach_add_(matrices, updates.unbind(), alpha=-group["lr"] * size)


def _orthogonal(stack: Tensor) -> Tensor:
    if stack.shape[1] > stack.shape[2]:
        return _orthogonal(stack.mT).mT
    stack = stack / stack.norm(dim=(1, 2), keepdim=True).clamp(min=1e-7)
    for _ in range(ROUNDS):
        gram = stack @ stack.mT
        stack = torch.baddbmm(stack, torch.baddbmm(gram, gram, gram, beta=CUBIC, alpha=QUINTIC), stack, beta=LINEAR)
    return stack
