import random

import numpy as np
import pytest

from benchmarks import logistic
from benchmarks.fit_equivalents import aligned, bags
from benchmarks.synthetic_errors import Spoiler
from detection.measures.meaning.vocabulary import stem

PAIRS = [
    (f"{animal}が{food}を食べた。", f"The {english} ate the {dish}.")
    for animal, english in [("犬", "puppy"), ("馬", "horse"), ("猿", "monkey")]
    for food, dish in [("パン", "bread"), ("人参", "carrot"), ("バナナ", "banana")]
]


def test_the_word_table_finds_each_words_translation():
    table = aligned(list(bags(PAIRS * 3)))
    assert [list(table[word]) for word in ("馬", "人参", "食べる")] == [[stem("horses")], ["carrot"], ["ate"]]


def test_a_spoilt_pair_records_the_harm():
    spoiler = Spoiler(PAIRS, random.Random(0))
    spoilt = [(pair, example) for pair in PAIRS * 3 if (example := spoiler.spoil(pair))]
    assert len(spoilt) > len(PAIRS)
    for (japanese, english), example in spoilt:
        lost, added = example.harm
        assert example.is_bad and (example.text, example.translation) != (japanese, english)
        assert example.text == japanese or lost[0].of(example.text) not in japanese or len(example.text) > len(japanese)
        assert lost or added


def test_regression_recovers_a_weight_and_drops_one_of_the_wrong_sign():
    chance = np.random.default_rng(0)
    signals = {name: chance.normal(size=5000) for name in ("trouble", "backwards")}
    labels = chance.logistic(size=5000) < 2 * signals["trouble"] - 0.2 * signals["backwards"] - 1
    assert logistic.fit(signals, labels.astype(float), 0.1) == pytest.approx({"trouble": 2, "bias": -1}, abs=0.15)
