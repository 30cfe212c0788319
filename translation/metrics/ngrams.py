"""The n-gram counts behind BLEU, NIST and chrF, with a row for each segment, and each score from a total of such rows.

A test of significance scores a thousand resamples of the rows. NLTK and sacreBLEU do not give them out, so they are
counted here, for the whole test set at once. The tests hold the scores equal to those libraries' own.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from nltk.translate.nist_score import nist_length_penalty
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

BLEU_ORDERS, NIST_ORDERS = 4, 5

Counts = NDArray[np.float64]
Texts = Sequence[Sequence[str]]  # each a list of words, or a string of characters


class Overlap(NamedTuple):
    """What each segment's translation and reference have of the n-grams of one length."""

    translation: Counts
    reference: Counts
    shared: Counts
    information: Counts  # the shared ones again, each weighed by how surprising its last word is in the references


def overlaps(translations: Texts, references: Texts, longest: int) -> Iterator[Overlap]:
    """Yield the overlap of the 1-grams, then of the 2-grams, and so on."""
    size, texts = len(references), [*translations, *references]
    numbers = {token: number for number, token in enumerate(dict.fromkeys(chain.from_iterable(texts)))}
    tokens = np.fromiter(map(numbers.__getitem__, chain.from_iterable(texts)), np.int64)
    lengths = np.array(list(map(len, texts)))
    text_of = np.repeat(np.arange(len(texts)), lengths)
    starts, ngrams = np.arange(len(tokens)), np.zeros_like(tokens)
    uses = lengths[size:].sum(keepdims=True)
    for order in range(longest):
        # An n-gram is numbered by the number of its first n - 1 tokens, together with its last token.
        fits = starts + order < np.cumsum(lengths)[text_of[starts]]
        starts = starts[fits]
        kinds, ngrams = np.unique(ngrams[fits] * len(numbers) + tokens[starts + order], return_inverse=True)
        is_wanted, segments = np.divmod(text_of[starts], size)
        shorter_uses, uses = uses[kinds // len(numbers)], np.bincount(ngrams, is_wanted, len(kinds))
        pairs, pair_of = np.unique(ngrams * size + segments, return_inverse=True)
        ours, theirs = (np.bincount(pair_of, is_wanted == side, len(pairs)) for side in (0, 1))
        shared, surprise = np.minimum(ours, theirs), np.log2(shorter_uses.clip(1) / uses.clip(1))
        columns = ours, theirs, shared, shared * surprise[pairs // size]
        yield Overlap(*(np.bincount(pairs % size, each, size).astype(float) for each in columns))


def bleu_counts(words: Sequence[Overlap]) -> Counts:
    """Give the lengths of the translation and the reference, then the shared and all n-grams, both by order."""
    used = words[:BLEU_ORDERS]
    lengths = [words[0].translation, words[0].reference]
    return np.column_stack([*lengths, *(each.shared for each in used), *(each.translation for each in used)])


def bleu_of_totals(totals: Counts) -> float:
    length, wanted_length, *ngrams = totals.astype(int).tolist()
    return BLEU.compute_bleu(ngrams[:BLEU_ORDERS], ngrams[BLEU_ORDERS:], length, wanted_length, "exp").score


def nist_counts(words: Sequence[Overlap]) -> Counts:
    """Give the shared information and all n-grams, both by order, then the length of the reference."""
    information, ngrams = [each.information for each in words], [each.translation for each in words]
    return np.column_stack([*information, *ngrams, words[0].reference])


def nist_of_totals(totals: Counts) -> float:
    information, ngrams, wanted_length = totals[:NIST_ORDERS], totals[NIST_ORDERS:-1], totals[-1]
    return float((information / ngrams.clip(1)).sum() * nist_length_penalty(max(wanted_length, 1), ngrams[0]))


def chrf_counts(translations: Sequence[str], references: Sequence[str]) -> Counts:
    """Give three counts for each order: the translation's n-grams, the reference's, and those that they share."""
    ours, theirs = (["".join(text.split()) for text in side] for side in (translations, references))
    columns = [
        (each.translation * (each.reference > 0), each.reference, each.shared)  # a short reference costs nothing
        for each in overlaps(ours, theirs, CHRF.CHAR_ORDER)
    ]
    return np.column_stack(list(chain.from_iterable(columns)))


def chrf_of_totals(totals: Counts) -> float:
    orders = [counts for counts in totals.reshape(-1, 3).tolist() if counts[0] and counts[1]]
    precision, recall = (sum(counts[2] / counts[side] for counts in orders) / max(len(orders), 1) for side in (0, 1))
    weight = CHRF.BETA**2
    return 100 * (1 + weight) * precision * recall / (weight * precision + recall) if recall else 0.0
