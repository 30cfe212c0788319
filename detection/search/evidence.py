"""What the subtrees tried so far say about an untried one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from detection.cover import Covers
from detection.measures.base import RoundTrip
from detection.syntax.tree import Phrase, Subtree, Tree, members, top
from translation.text.scripts import letters_of

Floats = NDArray[np.float32]


class Evidence(NamedTuple):
    """What is known of the candidates. Each array has a row for each of them."""

    held: Floats  # which phrases it has
    needed: Floats  # the score above which it would improve the best cover
    features: Floats


def gather(tree: Tree, trips: Mapping[Subtree, RoundTrip], covers: Covers, pool: Sequence[Subtree]) -> Evidence:
    held, tried = _membership(pool, len(tree)), _membership(list(trips), len(tree))
    tops, tried_tops = np.array(list(map(top, pool))), np.array(list(map(top, trips)))
    scores = np.array([trip.score for trip in trips.values()], np.float32)
    texts = [letters_of(phrase.span.of(tree.text)) for phrase in tree.phrases]
    letters = np.array([max(len(text), 1) for text in texts], np.float32)
    size, length, tried_length = held.sum(1), held @ letters, tried @ letters

    gains, shortfalls = (np.array(values, np.float32) for values in covers.shortfalls())
    needed = np.clip((held @ gains + shortfalls[tops]) / size, 0, 2)
    in_cover = np.zeros(len(tree), np.float32)
    for part in covers.best():
        in_cover[list(members(part))] = trips[part].score
    endings = np.array(list(map(_ending, tree.phrases)), np.float32)
    unbroken = (held[:, 1:] * held[:, :-1]).sum(1) / size
    columns = [1 / size, size == 2, np.log(size), np.log(length), size / len(tree), unbroken, tops == len(tree) - 1]
    columns += [*endings[tops].T, *(held @ endings / size[:, None]).T]
    columns += [needed, np.minimum(needed * size, 6), held @ in_cover / size]
    columns += [np.full(len(pool), value) for value in (len(trips) / len(tree), in_cover.mean(), scores.mean())]

    weighted = held * letters
    shared = weighted @ tried.T
    likeness = shared / (length[:, None] + tried_length - shared)
    near = np.square(np.square(likeness))
    same_top = near * (tops[:, None] == tried_tops)
    credit = likeness * scores
    columns += [near @ scores / (near.sum(1) + 1e-3), same_top @ scores / (same_top.sum(1) + 1e-2)]
    columns += [likeness.max(1), credit.max(1), np.sqrt(same_top.max(1))]
    # Its best super-subtree, and its best sub-subtree.
    columns += [(credit * (shared == length[:, None])).max(1), (credit * (shared == tried_length)).max(1)]

    back_length = np.array([len(trip.back_translation) for trip in trips.values()], np.float32)
    support = near @ tried + 2e-4
    for survival in _survivals(trips, texts, tried):
        expected = (near @ survival + 1e-4) / support  # how each phrase fared in the subtrees most like this one
        columns += [(weighted * expected).sum(1) / length, np.where(held > 0, expected, 1).min(1)]
        columns += [expected[np.arange(len(pool)), tops], weighted @ survival.max(0) / length]
        # A back translation that dropped some phrases may be just what the candidate without them gets.
        columns.append((2 * (weighted @ survival.T) / (length[:, None] + back_length)).max(1))
    return Evidence(held, needed, np.stack(columns, axis=1, dtype=np.float32))


def _membership(subtrees: Sequence[Subtree], length: int) -> Floats:
    width = (length + 7) // 8
    packed = np.frombuffer(b"".join(subtree.to_bytes(width, "little") for subtree in subtrees), np.uint8)
    return np.unpackbits(packed.reshape(-1, width), axis=1, count=length, bitorder="little").astype(np.float32)


def _survivals(trips: Mapping[Subtree, RoundTrip], texts: Sequence[str], tried: Floats) -> Floats:
    """Three views of how each phrase came back in each trip: its words, its whole text, and its ending."""
    rows = [
        (share, texts[number] in trip.back_translation, texts[number][-2:] in trip.back_translation)
        for subtree, trip in trips.items()
        for number, share in zip(members(subtree), trip.survival or [0.0] * subtree.bit_count(), strict=True)
    ]
    survivals = np.zeros((3, *tried.shape), np.float32)
    survivals[:, tried > 0] = np.array(rows, np.float32).T
    return survivals


def _ending(phrase: Phrase) -> list[bool]:
    """Describe how a phrase ends, which decides how well a fragment that stops there translates."""
    last = next((word.lexeme for word in reversed(phrase.words) if not word.lexeme.is_punctuation), None)
    lemma, pos, subpos = (last.lemma, last.pos, last.subpos) if last else ("", "", "")
    particles = [subpos == kind for kind in ("格助詞", "係助詞", "接続助詞")]
    return [*particles, lemma == "の", pos in ("動詞", "助動詞", "形容詞"), pos in ("名詞", "接尾辞")]
