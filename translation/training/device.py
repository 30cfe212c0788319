"""Training runs on a CUDA GPU if there is one. This module picks the device and keeps it supplied with work."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

MAX_FEEDERS = 12
# Cores left to the process that drives the GPU.
SPARE_CORES = 2
# Compiling and first allocations cannot be recorded, so they happen in these passes.
REHEARSALS = 2
Plan = TypeVar("Plan")
Made = TypeVar("Made")


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fastest_precision(device: torch.device) -> torch.dtype:
    if device.type == "cuda":
        fast = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        fast = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.bfloat16 if fast else torch.float32


def recorded(work: Callable[[Tensor], Tensor], example: Tensor) -> Callable[[Tensor], Tensor]:
    """Records GPU work on tensors of the example's shape as a CUDA graph, so that Python starts it with one call."""
    given, graph, stream = example.clone(), torch.cuda.CUDAGraph(), torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(REHEARSALS):
            work(given)
    with torch.cuda.graph(graph, stream=stream):
        result = work(given)

    def replay(tensor: Tensor) -> Tensor:
        given.copy_(tensor)
        graph.replay()
        return result.clone()

    return replay


def feeder_count(device: torch.device) -> int:
    """Returns how many processes should prepare batches. A CPU that trains has no core to spare for one."""
    return max(1, min(MAX_FEEDERS, (os.cpu_count() or 1) - SPARE_CORES)) if device.type == "cuda" else 0


def made_ahead(make: Callable[[Plan], Made], plans: Iterable[Plan], feeders: int) -> Iterator[Made]:
    """Yields `make(plan)` in the order of the plans. Each feeder process works one plan ahead of the caller."""
    yield from DataLoader(
        _Maker(make),
        batch_size=None,
        sampler=plans,
        num_workers=feeders,
        collate_fn=_unchanged,
        prefetch_factor=1 if feeders else None,
    )


class _Maker(Dataset):
    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __getitem__(self, plan: Any) -> Any:
        return self._make(plan)


def _unchanged(made: Any) -> Any:
    # As tensors, arrays would travel through shared memory, of which a container has little.
    return made
