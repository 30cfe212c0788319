"""A case is a pair cut into pieces, with an altered copy of its source. Cases are graded in batches."""

import random
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from rapidfuzz.distance import Postfix, Prefix
from sentencepiece import SentencePieceProcessor

from recipes.judge.alterations import Alterer
from recipes.judge.pairs import Pair
from recipes.judge.teacher import PAD
from translation.training.vocabulary import END, START

LONGEST = 100
LONGEST_ALTERED = 110
Rows = TypeVar("Rows")


class Cases(NamedTuple, Generic[Rows]):
    """Each field has a padded row for each case."""

    source: Rows
    reference: Rows
    altered: Rows
    weak: Rows
    change: Rows
    """This gives where the source and its altered copy begin to differ, and where each of them stops differing."""


def cases_of(
    pairs: Sequence[Pair], vocabularies: Sequence[SentencePieceProcessor], alterer: Alterer, batch_pieces: int
) -> list[Cases[np.ndarray]]:
    """Returns batches of sentences of like length, each of about `batch_pieces` a side."""
    chance = random.Random(" ".join(pair.source for pair in pairs[:8]))
    rows = []
    for pair in pairs:
        source, reference = vocabularies[0].encode(pair.source), vocabularies[1].encode(pair.reference)
        if max(len(source), len(reference)) <= LONGEST:
            altered = vocabularies[0].encode(alterer.altered(pair.source, chance))[:LONGEST_ALTERED] or source
            weak = vocabularies[1].encode(pair.weak)[:LONGEST_ALTERED]
            sentences = [[START, *ids, END] for ids in (source, reference, altered, weak)]
            rows.append([*sentences, _change(sentences[0], sentences[2])])
    batches: list[list[list[list[int]]]] = []
    for row in sorted(rows, key=_length):
        if not batches or len(batches[-1]) * _length(row) >= batch_pieces:
            batches.append([])
        batches[-1].append(row)
    return [Cases(*map(_padded, zip(*batch, strict=True))) for batch in batches]


def _length(row: list[list[int]]) -> int:
    return max(len(row[0]), len(row[1]))


def _change(source: list[int], altered: list[int]) -> list[int]:
    start = Prefix.similarity(source, altered)
    after = Postfix.similarity(source[start:], altered[start:])
    return [start, len(source) - after, len(altered) - after]


def _padded(rows: Sequence[list[int]]) -> np.ndarray:
    padded = np.full((len(rows), max(map(len, rows))), PAD, np.int32)
    for cells, row in zip(padded, rows, strict=True):
        cells[: len(row)] = row
    return padded
