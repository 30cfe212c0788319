"""Training examples are drawn from the corpora in the recipe's proportions."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sentencepiece import SentencePieceProcessor

from translation.errors import UserError
from translation.training.corpus import Part
from translation.training.recipe import Settings
from translation.training.sources import Pair
from translation.training.variation import Variation
from translation.training.vocabulary import CASUAL, END, START, TERSE

# This share of translations, the shortest for their sources, is marked so that the engine learns to leave nothing out.
TERSE_SHARE = 0.25
# Below this many pieces, a length ratio says little.
TERSE_FROM = 8
SAMPLE_PAIRS = 2000
# Given this as its source, the engine says how likely a sentence is by itself.
NO_SOURCE = "▁"


class Example(NamedTuple):
    source: list[int]
    target: list[int]
    """It begins with the piece that the decoder starts from."""


class Draw(NamedTuple):
    """A draw says which pairs make one round of examples. Any process makes the same examples from it."""

    before: Counter[str]
    """This counts the pairs that earlier draws took from each corpus."""
    counts: Counter[str]


class Mixture:
    def __init__(
        self,
        parts: Sequence[Part],
        variation: Variation,
        pieces: Sequence[SentencePieceProcessor],
        settings: Settings,
    ) -> None:
        self._parts = parts
        self._variation = variation
        self._pieces = pieces
        self._settings = settings
        self._orders: dict[str, tuple[int, np.ndarray]] = {}
        for late in (False, True):
            if not any(self._weights(late)):
                raise UserError(
                    "Some corpus with usable pairs must have a weight above 0 both early and late in the run."
                )

    def draw(self, count: int, late: bool, before: Counter[str]) -> Draw:
        weights = np.array(self._weights(late))
        chance = np.random.default_rng([self._settings.seed, before.total()])
        counts = chance.multinomial(count, weights / weights.sum()).tolist()
        return Draw(before, Counter({part.corpus.name: n for part, n in zip(self._parts, counts, strict=True)}))

    def examples(self, draw: Draw) -> list[Example]:
        chance = random.Random(f"{self._settings.seed} {draw.before.total()}")
        varied = [self._varied(pair, part, chance) for part in self._parts for pair in self._pairs(part, draw)]
        chance.shuffle(varied)
        examples = self._usable([pair for pair, _ in varied], [CASUAL if casual else START for _, casual in varied])
        _mark_terse(examples)
        for example in examples:
            if chance.random() < self._settings.sourceless:
                example.source[1:-1] = [self._pieces[0].piece_to_id(NO_SOURCE)]
        return examples

    def development(self) -> list[Example]:
        pairs = [pair for part in self._parts for pair in part.development]
        return self._usable(pairs, [START] * len(pairs))

    def unusable_share(self) -> float:
        """Estimates the share of pairs that are too long, or have a translation outside the vocabulary."""
        stride = 1 + sum(len(part.training) for part in self._parts) // SAMPLE_PAIRS
        pairs = [pair for part in self._parts for pair in part.training[::stride]]
        return 1 - len(self._usable(pairs, [START] * len(pairs))) / len(pairs)

    def _weights(self, late: bool) -> list[float]:
        return [part.corpus.weight_at(late) * len(part.training) for part in self._parts]

    def _varied(self, pair: Pair, part: Part, chance: random.Random) -> tuple[Pair, bool]:
        pairs = [pair]
        if part.corpus.dictionary:
            pair = self._variation.as_fragment(pair, chance)
        elif chance.random() < self._settings.joined:
            pairs.append(chance.choice(part.training))
            pair = self._variation.joined(*pairs)
        if chance.random() < self._settings.masked:
            pair = self._variation.with_stand_ins(pair, chance)
        return pair, self._settings.polite and any(map(self._variation.is_casual, pairs))

    def _pairs(self, part: Part, draw: Draw) -> Iterator[Pair]:
        """Every pair of a corpus comes once before any comes again."""
        name = part.corpus.name
        for number in range(draw.before[name], draw.before[name] + draw.counts[name]):
            epoch, place = divmod(number, len(part.training))
            if name not in self._orders or self._orders[name][0] != epoch:
                chance = np.random.default_rng([self._settings.seed, epoch])
                self._orders[name] = epoch, chance.permutation(len(part.training))
            yield part.training[self._orders[name][1][place]]

    def _usable(self, pairs: Sequence[Pair], starts: Sequence[int]) -> list[Example]:
        sources, targets = (self._pieces[side].encode([pair[side] for pair in pairs], num_threads=1) for side in (0, 1))
        longest, unknown = self._settings.max_pieces - 2, self._pieces[1].unk_id()
        return [
            Example([START, *source, END], [start, *target, END])
            for source, target, start in zip(sources, targets, starts, strict=True)
            if max(len(source), len(target)) <= longest and unknown not in target
        ]


def _mark_terse(examples: list[Example]) -> None:
    long = [example for example in examples if len(example.source) >= TERSE_FROM]
    long.sort(key=lambda example: len(example.target) / len(example.source))
    for example in long[: int(TERSE_SHARE * len(long))]:
        if example.target[0] == START:
            example.target[0] = TERSE
