"""Which words of a source and its translation go together. Every matrix has a row for each source word."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from translation.encoder import Encoder
from translation.markup.projection.glosses import gloss_likeness
from translation.markup.projection.spelling import spelling_likeness
from translation.markup.projection.wording import Wording

Matrix = NDArray[np.floating]

CONTEXT_SHARE = 0.6
SPELLING_ALONE = 0.6  # about the cosine of two words that translate each other
SHARPNESS = 10.0
UNLINKED = 0.2  # a word less like every other than this has no counterpart
NEIGHBOURLY = 0.2  # the gain of a link whose neighbours are linked too
DIAGONAL = 0.15  # the loss of a link between opposite ends of the two texts
BALANCING_ROUNDS = 6


@dataclass(frozen=True)
class WordVectors:
    in_context: Matrix
    alone: Matrix


@dataclass(frozen=True)
class Alignment:
    source: Wording
    target: Wording
    likeness: dict[str, Matrix]  # by each kind of evidence
    links: Matrix  # a row or a column sums to 1 at most


def align(pairs: Sequence[tuple[Wording, Wording]], encoder: Encoder | None) -> Iterator[Alignment]:
    vectors = iter(_word_vectors(encoder, [wording for pair in pairs for wording in pair])) if encoder else None
    for source, target in pairs:
        yield _align(source, target, (next(vectors), next(vectors)) if vectors else None)


def _word_vectors(encoder: Encoder, wordings: Sequence[Wording]) -> list[WordVectors]:
    vocabulary = list(dict.fromkeys(word for wording in wordings for word in wording.folded))
    rows = {word: row for row, word in enumerate(vocabulary)}
    alone = encoder.sentence_vectors(vocabulary)
    encodings = encoder.encode([wording.text for wording in wordings])
    return [
        WordVectors(_centred(encoding.of(wording.spans)), _centred(alone[[rows[word] for word in wording.folded]]))
        for wording, encoding in zip(wordings, encodings, strict=True)
    ]


def _centred(vectors: Matrix) -> Matrix:
    """Take away most of what a sentence's words share, which would make each look like every other."""
    apart = vectors - vectors.sum(0) / (len(vectors) + 2)
    return apart / np.linalg.norm(apart, axis=1, keepdims=True).clip(1e-9)


def _align(source: Wording, target: Wording, vectors: tuple[WordVectors, WordVectors] | None) -> Alignment:
    likeness = {"spelling": spelling_likeness(source, target)}
    if vectors:
        likeness["context"] = vectors[0].in_context @ vectors[1].in_context.T
        likeness["word"] = vectors[0].alone @ vectors[1].alone.T
        by_word = np.maximum(likeness["word"], likeness["spelling"])
        evidence = CONTEXT_SHARE * likeness["context"] + (1 - CONTEXT_SHARE) * by_word
    else:  # a word that the dictionary gives counts as one that is spelt alike
        likeness["spelling"] = np.maximum(likeness["spelling"], gloss_likeness(source, target))
        evidence = likeness["spelling"] * SPELLING_ALONE
    evidence = evidence - DIAGONAL * np.abs(_positions(source)[:, None] - _positions(target))
    links = _balanced(evidence)
    for _ in range(2):
        links = _balanced(evidence + NEIGHBOURLY * _support(links))
    return Alignment(source, target, likeness, links)


def _positions(wording: Wording) -> Matrix:
    return np.array(wording.spans).reshape(-1, 2).mean(1) / max(len(wording.text), 1)


def _balanced(evidence: Matrix) -> Matrix:
    """Make words compete for each other by Sinkhorn's scaling, with room for those that have no counterpart."""
    affinity = np.exp(SHARPNESS * (evidence - UNLINKED))
    columns = np.ones(affinity.shape[1])
    for _ in range(BALANCING_ROUNDS):
        rows = 1 / (affinity @ columns + 1)
        columns = 1 / (rows @ affinity + 1)
    return rows[:, None] * affinity * columns


def _support(links: Matrix) -> Matrix:
    """Measure how far the words around each pair are linked, in either order.

    This tells a repeated word's places apart.
    """
    rows, columns = links.shape
    padded = np.pad(links, 2)
    near = ((-2, 0.5), (-1, 1.0), (1, 1.0), (2, 0.5))
    across = np.sum([weight * padded[:, 2 + step : 2 + step + columns] for step, weight in near], axis=0)
    return np.sum([weight * across[2 + step : 2 + step + rows] for step, weight in near], axis=0) / 2
