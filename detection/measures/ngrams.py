"""Equations 1 to 4 of Uchimoto et al. (2006), on n-grams that follow dependencies."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain

Grams = list[Counter[tuple[str, ...]]]  # the 1-, 2- and 3-grams


def tree_grams(labels: Sequence[str], links: Sequence[int | None]) -> Grams:
    """`links` gives the word that each word depends on."""
    bigrams, trigrams = [], []
    for label, second in zip(labels, links, strict=True):
        if second is not None:
            bigrams.append((label, labels[second]))
            if (third := links[second]) is not None:
                trigrams.append((label, labels[second], labels[third]))
    return [Counter(zip(labels)), Counter(bigrams), Counter(trigrams)]


def c_measure(source: Grams, back: Grams) -> float:
    matches = [(ours & theirs).total() for ours, theirs in zip(source, back, strict=True)]
    return _harmonic_bleu(matches, [grams.total() for grams in source], [grams.total() for grams in back])


def c_measure_ceiling(source: Grams, labels: Sequence[str], can_start: Sequence[bool]) -> float:
    """Return the most that any tree over the back translation's words could score.

    A word depends on the next or, if that one starts a phrase, on any later word that does.
    """
    length = len(labels)
    later = [
        [link for link in range(word + 1, length) if can_start[link]] if can_start[word + 1] else [word + 1]
        for word in range(length - 1)
    ] + [[]]
    steps = [[link for link in links if (labels[word], labels[link]) in source[1]] for word, links in enumerate(later)]
    pairs = [{(labels[word], labels[second]) for second in links} for word, links in enumerate(steps)]
    triples = [
        {(labels[word], labels[second], labels[third]) for second in links for third in steps[second]} & set(source[2])
        for word, links in enumerate(steps)
    ]
    matches = [(source[0] & Counter(zip(labels))).total()]
    for grams, possible in ((source[1], pairs), (source[2], triples)):
        matches.append(min(sum(map(bool, possible)), (grams & Counter(chain.from_iterable(possible))).total()))
    # Every word starts a 3-gram but the last and those that point at it, which are many only if it is a phrase alone.
    inner_links = sum(not starts for starts in can_start[1:-1])
    fewest_trigrams = max(matches[2], inner_links if length and can_start[-1] else length - 2)
    return _harmonic_bleu(matches, [grams.total() for grams in source], [length, max(length - 1, 0), fewest_trigrams])


def _harmonic_bleu(matches: Sequence[int], source_totals: Sequence[int], back_totals: Sequence[int]) -> float:
    one_way = _bleu(matches, back_totals, source_totals[0])
    other_way = _bleu(matches, source_totals, back_totals[0])
    return 2 * one_way * other_way / (one_way + other_way) if one_way and other_way else 0.0


def _bleu(matches: Sequence[int], totals: Sequence[int], reference_length: int) -> float:
    """A text too short for 3-grams uses the orders that it has. There is no smoothing."""
    precisions = [matched / total for matched, total in zip(matches, totals, strict=True) if total]
    if not precisions:
        return 0.0
    return math.exp(min(1 - reference_length / totals[0], 0)) * math.pow(math.prod(precisions), 1 / len(precisions))
