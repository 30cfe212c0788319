"""The pairs that examples are made from are drawn from the engine's own corpora."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from translation.engines.base import Engine
from translation.training.corpus import Part

Direction = tuple[str, str]
SHARES: dict[Direction, float] = {("ja", "en"): 0.75, ("en", "ja"): 0.25}
# A lone term has few ways to go wrong.
DICTIONARY_WEIGHT = 0.15
JOINED_SHARE = 0.15
# These two count characters of Japanese.
JOINED_BELOW = 40
WEAK_BELOW = 70


class Pair(NamedTuple):
    source: str
    reference: str
    weak: str = ""
    """This is a weaker engine's translation, if one was made."""


def draw_pairs(parts: Sequence[Part], direction: Direction, count: int, seed: int) -> list[Pair]:
    """The parts have Japanese first, whichever the direction."""
    chance = random.Random(f"{seed} {direction}")
    weights = [
        len(part.training) * part.corpus.weight_at(late=True) * (DICTIONARY_WEIGHT if part.corpus.dictionary else 1)
        for part in parts
    ]
    pairs = []
    for part in chance.choices(parts, weights, k=count):
        japanese, english = chance.choice(part.training)
        if not part.corpus.dictionary and len(japanese) < JOINED_BELOW and chance.random() < JOINED_SHARE:
            more = chance.choice(part.training)
            japanese, english = japanese + more[0], f"{english} {more[1]}"
        pairs.append(Pair(japanese, english) if direction[0] == "ja" else Pair(english, japanese))
    return pairs


def with_weak_translations(pairs: Sequence[Pair], direction: Direction, engine: Engine, count: int) -> list[Pair]:
    """Has the engine translate up to `count` of the shorter sources, which gives faults that nobody planted."""
    sources = [pair.source for pair in pairs if len(pair[direction.index("ja")]) < WEAK_BELOW][:count]
    weak = dict(zip(sources, engine.translate(sources, *direction), strict=True))
    return [pair._replace(weak=weak.get(pair.source, "")) for pair in pairs]
