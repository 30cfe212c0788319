"""The labelled translations that the meaning measure's weights are fitted to. No person labelled any of them."""

import random
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path

import numpy as np

from benchmarks.parallel_text import Pair, pairs_for_weights
from benchmarks.synthetic_errors import Example, Spoiler, joined, sound
from detection.measures.meaning.comparison import Comparison
from translation.encoder import Encoder
from translation.engines.translator import Translator

TURN_LENGTHS = (1, 1, 2, 2, 3)
LONGEST_TURN = 110
# An engine's translation is labelled only where its words and its vector agree on how near the reference it is.
BAD_OVERLAP, BAD_COSINE = 0.5, 0.82
GOOD_OVERLAP, GOOD_COSINE = 0.7, 0.92
SYNONYM = 0.7


def examples(corpora: Path, translator: Translator, encoder: Encoder) -> list[Example]:
    chance = random.Random(0)
    found: list[Example] = []
    for pairs in pairs_for_weights(corpora).values():
        spoiler, turns = Spoiler(pairs, chance), list(_turns(pairs, chance))
        found += map(sound, turns)
        found += filter(None, map(spoiler.spoil, turns))
        found += _engine_examples(turns, translator, encoder)
    return found


def _turns(pairs: Sequence[Pair], chance: random.Random) -> Iterator[Pair]:
    start = 0
    while start < len(pairs):
        several = pairs[start : start + chance.choice(TURN_LENGTHS)]
        if len(several) == 1 or len(joined(several)[0]) > LONGEST_TURN:
            several = several[:1]
            yield several[0]
        else:
            yield joined(several)
        start += len(several)


def _engine_examples(pairs: Sequence[Pair], translator: Translator, encoder: Encoder) -> Iterator[Example]:
    """An engine's real translations, labelled by how near they are to the reference, word by word and as a whole."""
    outputs = translator.translate([japanese for japanese, _ in pairs], "ja", "en")
    triples = [(*pair, output.text) for pair, output in zip(pairs, outputs, strict=True)]
    encodings = encoder.encode([text for triple in triples for text in triple])
    for number, (japanese, reference, output) in enumerate(triples):
        source, wanted, got = encodings[3 * number : 3 * number + 3]
        right, made = (Comparison(japanese, english, "", "en", translator.protector) for english in (reference, output))
        ours, theirs = ([token.stem for token in each.translation.content] for each in (made, right))
        if not (ours and theirs):
            continue
        overlap, cosine = 2 * len({*ours} & {*theirs}) / (len({*ours}) + len({*theirs})), wanted.sentence @ got.sentence
        if overlap > GOOD_OVERLAP and cosine > GOOD_COSINE:
            yield sound((japanese, output))
        elif overlap < BAD_OVERLAP and cosine < BAD_COSINE:
            expected = wanted.of(right.translation.spans)
            alike = (expected @ got.of(made.translation.spans).T > SYNONYM) | np.equal.outer(theirs, ours)
            stands_for = (source.of(right.source.spans) @ expected.T + right.links).argmax(1)
            is_lost = (alike[stands_for].sum(1) == 0) & (made.links.sum(1) * right.links.sum(1) == 0)
            is_added = alike.sum(0) + made.links.sum(0) == 0
            harm = list(compress(right.source.spans, is_lost)), list(compress(made.translation.spans, is_added))
            yield Example(japanese, output, True, harm)
