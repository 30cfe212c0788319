"""The labelled translations that the meaning measure's weights are fitted to. No person labelled any of them."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.parallel_text import Pair, pairs_for_weights
from benchmarks.synthetic_errors import Example, Spoiler, joined, sound
from detection.measures.meaning.vocabulary import tokens
from translation.encoder import Encoder
from translation.engines.translator import Translator

TURN_LENGTHS = (1, 1, 2, 2, 3)
LONGEST_TURN = 110
# An engine's translation is labelled only where its words and its vector agree on how near the reference it is.
BAD_OVERLAP, BAD_COSINE = 0.5, 0.8
GOOD_OVERLAP, GOOD_COSINE = 0.75, 0.93


def examples(corpora: Path, translator: Translator, encoder: Encoder) -> list[Example]:
    chance = random.Random(0)
    found: list[Example] = []
    for pairs in pairs_for_weights(corpora).values():
        spoiler, turns = Spoiler(pairs, chance), list(_turns(pairs, chance))
        found += map(sound, turns)
        found += filter(None, map(spoiler.spoil, turns))
        found += _engine_examples(turns[::2], translator, encoder)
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
    outputs = [each.text for each in translator.translate([japanese for japanese, _ in pairs], "ja", "en")]
    cosines = (encoder.sentence_vectors(outputs) * encoder.sentence_vectors([english for _, english in pairs])).sum(1)
    for (japanese, reference), output, cosine in zip(pairs, outputs, cosines, strict=True):
        ours, theirs = ({token.stem for token in tokens(text)} - {""} for text in (output, reference))
        overlap = 2 * len(ours & theirs) / max(len(ours) + len(theirs), 1)
        if overlap < BAD_OVERLAP and cosine < BAD_COSINE:
            yield Example(japanese, output, is_bad=True)
        elif overlap > GOOD_OVERLAP and cosine > GOOD_COSINE:
            yield Example(japanese, output, is_bad=False)
