"""NLTK's NIST score, and the counts behind it, which NLTK does not give out and resampling needs."""

from collections import Counter
from collections.abc import Sequence
from math import log2

import numpy as np
from nltk.translate.nist_score import corpus_nist, nist_length_penalty
from nltk.util import everygrams
from numpy.typing import NDArray

ORDERS = 5

Sentences = Sequence[list[str]]


def nist(translations: Sentences, references: Sentences) -> float:
    # NLTK divides by the number of n-grams of each order.
    orders = min(ORDERS, max(map(len, translations)))
    return corpus_nist([[words] for words in references], translations, orders) if orders and any(references) else 0.0


def nist_counts(translations: Sentences, references: Sentences) -> NDArray[np.float64]:
    """For each segment: the information matched and the n-grams, both by order, then the reference's length."""
    wanted = [Counter(everygrams(words, max_len=ORDERS)) for words in references]
    uses: Counter[tuple[str, ...]] = Counter({(): sum(map(len, references))})
    for ngrams in wanted:
        uses.update(ngrams)
    counts = np.zeros((len(translations), 2 * ORDERS + 1))
    for row, words, ngrams in zip(counts, translations, wanted, strict=True):
        for ngram, times in (Counter(everygrams(words, max_len=ORDERS)) & ngrams).items():
            row[len(ngram) - 1] += times * log2(uses[ngram[:-1]] / uses[ngram])
        row[ORDERS:-1] = (len(words) - np.arange(ORDERS)).clip(0)
    counts[:, -1] = list(map(len, references))
    return counts


def nist_of_totals(totals: NDArray[np.float64]) -> float:
    information, ngrams, wanted_length = totals[:ORDERS], totals[ORDERS:-1], totals[-1]
    return float((information / ngrams.clip(1)).sum() * nist_length_penalty(max(wanted_length, 1), ngrams[0]))
