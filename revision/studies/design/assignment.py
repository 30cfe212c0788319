"""Who revises which sentence under which condition. It depends only on the design, its seed and the slot."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

Sentence = TypeVar("Sentence")


def schedule(
    sentences: Sequence[Sentence], conditions: Sequence[str], slot: int, *, is_within: bool, seed: int
) -> list[tuple[Sentence, str]]:
    """List each sentence once, in the order that the slot's participant meets them.

    With n conditions, every n slots make a Latin square: each sentence is revised once under each condition.
    Within subjects, each condition also comes once in each place, and follows each other equally often.
    """
    count = len(conditions)
    square, row = divmod(slot, count)
    conditions = _shuffled(conditions, seed, "conditions")
    if not is_within:
        return [(sentence, conditions[row]) for sentence in _shuffled(sentences, seed, "slot", slot)]
    # Each square cuts the sentences into blocks afresh, so that no sentence always comes early or late.
    dealt = _shuffled(sentences, seed, "square", square)
    return [
        (sentence, conditions[condition])
        for place, condition in enumerate(_williams_row(count, row, is_mirrored=square % 2 == 1))
        for sentence in _shuffled(dealt[place::count], seed, "slot", slot, place)
    ]


def _williams_row(count: int, row: int, *, is_mirrored: bool) -> list[int]:
    """Return one row of a Williams square, whose first is 0, 1, n-1, 2, n-2 and so on.

    An odd number of conditions needs the mirrored square too for balance.
    """
    first = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(count)]
    return [(condition + row) % count for condition in (reversed(first) if is_mirrored else first)]


def chance(seed: int, *purpose: object) -> Random:
    return Random(repr((seed, *purpose)))


def _shuffled(things: Sequence[Sentence], seed: int, *purpose: object) -> list[Sentence]:
    return chance(seed, *purpose).sample(things, len(things))
