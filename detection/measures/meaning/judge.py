"""Forced decoding: how surprised a model that translates back is by the source, given its translation.

A word that the translation dropped or changed is hard to predict from it. The model only scores here, so it can
judge any engine's output.
"""

import hashlib
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from detection.measures.meaning.comparison import Comparison
from translation.text.spans import Span

MOST_PIECES = 200  # the model has 256 positions
BATCH_PIECES = 192  # scores over the whole vocabulary outgrow the processor's cache in larger batches


class Forced(NamedTuple):
    """For each piece of the source."""

    spans: list[Span]
    given: NDArray[np.float64]  # its log probability given the translation
    unaided: NDArray[np.float64]  # and given nothing


class Judge:
    def __init__(self, folder: Path, threads: int = 0) -> None:
        import ctranslate2  # late, so that a process that never judges never loads it

        self._model = ctranslate2.Translator(
            str(folder), compute_type="int8", inter_threads=threads or os.cpu_count() or 1, intra_threads=1
        )
        self._given, self._scored = (
            SentencePieceProcessor(str(folder / f"{side}.spm.model")) for side in ("src", "tgt")
        )
        with (folder / "model.bin").open("rb") as model:
            self.signature = hashlib.file_digest(model, "sha256").hexdigest()[:8]

    def force(self, comparisons: Sequence[Comparison]) -> list[Forced]:
        """Sentence by sentence, as the model was trained."""
        pairs = [
            [
                (sentence.of(each.source.text), counterpart.of(each.translation.text))
                for sentence, counterpart in zip(each.source.sentences, each.counterparts, strict=True)
            ]
            for each in comparisons
        ]
        wanted = list({(text, given): None for own in pairs for text, other in own for given in (other, "")})
        scores = dict(zip(wanted, self.log_probabilities(wanted), strict=True))
        return [
            Forced(
                spans=[span for sentence in each.source.sentences for span in self._spans(each.source.text, sentence)],
                given=np.concatenate([scores[pair] for pair in own]),
                unaided=np.concatenate([scores[text, ""] for text, _ in own]),
            )
            for each, own in zip(comparisons, pairs, strict=True)
        ]

    def log_probabilities(self, pairs: Sequence[tuple[str, str]]) -> list[list[float]]:
        """Of each piece of a source, given a translation."""
        results = self._model.score_batch(
            [self._given.encode(given, out_type=str)[:MOST_PIECES] or ["▁"] for _, given in pairs],
            [self._scored.encode(text, out_type=str)[:MOST_PIECES] for text, _ in pairs],
            max_batch_size=BATCH_PIECES,
            batch_type="tokens",
        )
        return [result.log_probs[:-1] for result in results]

    def _spans(self, text: str, sentence: Span) -> list[Span]:
        offsets = self._scored.encode(sentence.of(text), out_type="offset_mapping")["offsets"][:MOST_PIECES]
        return [Span(sentence.start + start, sentence.start + end) for start, end in offsets]


@cache
def judge_in(engine_folder: Path, pair: str, threads: int) -> Judge | None:
    """An engine's model from the target language back to the source, loaded once."""
    folder = engine_folder / pair
    return Judge(folder, threads) if (folder / "model.bin").is_file() else None
