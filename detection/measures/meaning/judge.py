"""The judge: a small model that reads a Japanese or an English sentence with its translation, and looks for a fault."""

import json
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from detection.measures.meaning.pieces import Pair

JUDGE_FOLDER = Path(__file__).with_name("judge_model")  # written by recipes/judge
FIRST_TRANSLATION_PLACE = 256  # the model takes each piece's place on its own side as its token type
BATCH_PIECES = 384


class Judgement(NamedTuple):
    """Logits are higher where things look worse. The model is overconfident, so they are no chances yet."""

    wrong: float  # that the translation is wrong
    causes: NDArray[np.float32]  # for each piece of the source, that it is the cause
    likeness: NDArray[np.float32]  # the cosine between each piece of the source (rows) and of the translation


class Judge:
    def __init__(self, folder: Path, threads: int = 0) -> None:
        import ctranslate2  # late, so that a process that never judges never loads it

        workers = threads or os.cpu_count() or 1
        self._model = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=workers, intra_threads=1)
        self._pool = ThreadPoolExecutor(workers)
        head = json.loads((folder / "head.json").read_bytes())
        self._weight, self._bias = np.ravel(head["weight"]).astype(np.float32), float(np.ravel(head["bias"])[0])

    def start(self, pairs: Sequence[Pair]) -> Iterator[Judgement]:
        """Begin to judge the pairs in the background. Reading the result, which is in their order, waits for them."""
        batches: list[list[int]] = []
        for number in sorted(range(len(pairs)), key=lambda number: _length(pairs[number])):
            if not batches or (len(batches[-1]) + 1) * _length(pairs[number]) > BATCH_PIECES:
                batches.append([])
            batches[-1].append(number)
        jobs = [self._pool.submit(self._judge, [pairs[number] for number in batch]) for batch in batches]
        places = {
            number: (job, at) for job, batch in zip(jobs, batches, strict=True) for at, number in enumerate(batch)
        }
        return (job.result()[at] for _, (job, at) in sorted(places.items()))

    def _judge(self, pairs: Sequence[Pair]) -> list[Judgement]:
        sides = [[["<s>", *side.texts, "</s>"] for side in pair] for pair in pairs]
        places = [
            [*range(len(ours)), *range(FIRST_TRANSLATION_PLACE, FIRST_TRANSLATION_PLACE + len(theirs))]
            for ours, theirs in sides
        ]
        output = self._model.forward_batch([ours + theirs for ours, theirs in sides], token_type_ids=places)
        judgements = []
        for states, (ours, theirs) in zip(np.array(output.last_hidden_state), sides, strict=True):
            logits = states[: len(ours) - 1] @ self._weight + self._bias
            here, there = states[1 : len(ours) - 1], states[len(ours) + 1 : len(ours) + len(theirs) - 1]
            judgements.append(Judgement(float(logits[0]), logits[1:], _units(here) @ _units(there).T))
        return judgements


@cache
def built_in_judge(threads: int) -> Judge:
    return Judge(JUDGE_FOLDER, threads)


def _length(pair: Pair) -> int:
    return sum(len(side.texts) + 2 for side in pair)


def _units(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
