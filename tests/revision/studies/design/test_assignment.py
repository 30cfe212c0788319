from collections import Counter
from itertools import pairwise, product

import pytest

from revision.studies.design.assignment import schedule


def schedules(sentences, conditions, slots, is_within=True, seed=3):
    return [schedule(range(sentences), "abcd"[:conditions], slot, is_within=is_within, seed=seed) for slot in slots]


@pytest.mark.parametrize("is_within", [True, False])
def test_every_square_has_each_sentence_once_under_each_condition(is_within):
    for (sentences, conditions), square in product([(1, 1), (7, 2), (10, 3), (12, 4), (13, 4)], range(3)):
        rows = schedules(sentences, conditions, range(square * conditions, (square + 1) * conditions), is_within)
        assert sorted(pair for row in rows for pair in row) == [
            (sentence, condition) for sentence in range(sentences) for condition in "abcd"[:conditions]
        ]
        for row in rows:
            assert sorted(sentence for sentence, _ in row) == list(range(sentences))
            shares = Counter(condition for _, condition in row)
            assert len(shares) == (conditions if is_within else 1)
            assert max(shares.values()) - min(shares.values()) <= 1


@pytest.mark.parametrize("conditions", [2, 3, 4])
def test_each_condition_comes_in_each_place_and_after_each_other_equally_often(conditions):
    orders = [list(dict.fromkeys(dict(row).values())) for row in schedules(12, conditions, range(2 * conditions))]
    assert set(Counter(pair for order in orders for pair in enumerate(order)).values()) == {2}
    followers = Counter(pair for order in orders for pair in pairwise(order))
    assert len(followers) == conditions * (conditions - 1) and set(followers.values()) == {2}


def test_the_seed_decides():
    assert schedules(20, 2, [0, 5]) == schedules(20, 2, [0, 5]) != schedules(20, 2, [0, 5], seed=4)
