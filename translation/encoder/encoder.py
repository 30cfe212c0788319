"""Running the converted encoder."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from translation.encoder.files import PIECES_FILE, SIGNATURE_FILE
from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.text.spans import Span

Vectors = NDArray[np.float32]

WINDOW = 126  # it was trained on 128 pieces, two of them the marks at each end
BATCH_PIECES = 1024


@dataclass(frozen=True)
class Encoding:
    sentence: Vectors  # of unit length
    pieces: Vectors  # a row for each piece, in its context
    offsets: NDArray[np.int64]  # each piece's start and end in the text

    def of(self, spans: Sequence[Span]) -> Vectors:
        """Return a unit vector for each span, from the pieces that it overlaps; zeros if there are none."""
        bounds = np.array(spans, np.int64).reshape(-1, 2)
        overlap = np.minimum(bounds[:, 1:], self.offsets[:, 1]) - np.maximum(bounds[:, :1], self.offsets[:, 0])
        return _unit(overlap.clip(0).astype(np.float32) @ self.pieces)


class Encoder:
    """The multilingual encoder, read from a folder that `conversion.convert` wrote.

    With no thread count it uses every core.
    """

    def __init__(self, folder: Path, threads: int = 0) -> None:
        import ctranslate2  # late, so that a process that never encodes never loads it

        # Small matrices gain more from a batch on each core than from all cores on one batch.
        workers = threads or os.cpu_count() or 1
        self._pool = ThreadPoolExecutor(workers)
        try:
            self.signature = (folder / SIGNATURE_FILE).read_text()
            self._pieces = SentencePieceProcessor(str(folder / PIECES_FILE))
            self._model = ctranslate2.Encoder(str(folder), compute_type="int8", inter_threads=workers, intra_threads=1)
        except (OSError, RuntimeError, ValueError) as error:
            raise EngineError("model", Complaint.BROKEN_ENCODER.about(str(error), folder=folder)) from error
        self._width = self._run([[]])[0].shape[1]

    def sentence_vectors(self, texts: Sequence[str]) -> Vectors:
        """Return a row of unit length for each text."""
        return np.array([encoding.sentence for encoding in self.encode(texts)], np.float32).reshape(-1, self._width)

    def encode(self, texts: Sequence[str]) -> list[Encoding]:
        """Return the vectors of each text's pieces.

        A text too long for the model is read in windows, so none of it is dropped.
        """
        split = {text: self._pieces.encode(text, out_type="offset_mapping") for text in texts}
        windows = {text: _windows(pieces["ids"]) for text, pieces in split.items()}
        states = iter(self._run([window for each in windows.values() for window in each]))
        encodings = {}
        for text, pieces in split.items():
            own = [next(states) for _ in windows[text]]
            encodings[text] = Encoding(
                sentence=_unit(np.concatenate(own).mean(0)),
                pieces=np.concatenate([window[1:-1] for window in own]),
                offsets=np.array(pieces["offsets"], np.int64).reshape(-1, 2),
            )
        return [encodings[text] for text in texts]

    def _run(self, windows: Sequence[list[int]]) -> list[Vectors]:
        """Run the model on the windows.

        Only windows of one length share a batch: padding would cost time, and make a text depend on the others.
        """
        marked = [[self._pieces.bos_id(), *window, self._pieces.eos_id()] for window in windows]
        batches = []
        by_length = sorted(range(len(marked)), key=lambda index: len(marked[index]))
        for length, group in groupby(by_length, key=lambda index: len(marked[index])):
            indices, size = list(group), BATCH_PIECES // length
            batches += [indices[start : start + size] for start in range(0, len(indices), size)]
        outputs = self._pool.map(self._model.forward_batch, [[marked[index] for index in batch] for batch in batches])
        states: dict[int, Vectors] = {}
        for batch, output in zip(batches, outputs, strict=True):
            states.update(zip(batch, np.array(output.last_hidden_state), strict=True))
        return [states[index] for index in range(len(marked))]


def _windows(ids: list[int]) -> list[list[int]]:
    count = max(1, -(-len(ids) // WINDOW))
    return [ids[len(ids) * number // count : len(ids) * (number + 1) // count] for number in range(count)]


def _unit(vectors: Vectors) -> Vectors:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)
