import pytest
from hypothesis import given
from hypothesis import strategies as st

from detection.lexicon.classes import WordClasses
from detection.measures.base import RoundTrip, Setting
from detection.measures.generalisation import assign_classes
from detection.measures.ngrams import c_measure, c_measure_ceiling, tree_grams
from detection.measures.paper import PaperMeasure
from detection.syntax.japanese import parse
from translation.text.protected import Protector


@pytest.fixture(scope="module")
def open_classes(tmp_path_factory):
    return WordClasses.in_folder(tmp_path_factory.mktemp("lexicon"))


def score(source, back, classes=None):
    [tree] = parse([source], Protector())
    trip = RoundTrip(tree, tree.whole, source, "", back)
    measure = PaperMeasure(Setting(classes or WordClasses(), Protector()))
    measure.bound([trip])
    measure.settle([trip])
    return trip.score


def test_the_value_worked_from_the_equations():
    assert score("魚を釣る", "魚を釣ること") == pytest.approx(0.6705, abs=1e-4)
    assert score("魚を釣ること", "魚を釣る") == pytest.approx(0.6705, abs=1e-4)


@pytest.mark.parametrize(
    ("source", "back"),
    [
        ("彼は本を読んだ。", "本を彼は読んだ。"),
        ("彼は、本を「読んだ」！", "彼は本を読んだ"),
        ("本を3冊買った。", "本を二万五千冊買った。"),
        ("本を1,200.5円で買った。", "本を7円で買った。"),
        ("雨が降ったが、出かけた。", "雨が降ったけれど、出かけた。"),
        ("ﾃﾞｰﾀを見た。", "データをみた。"),
    ],
    ids=["word order", "punctuation", "numerals", "a run of numerals", "conjunctive particles", "spelling"],
)
def test_what_makes_no_difference(source, back):
    assert score(source, back) == 1


def test_one_order_with_no_match_gives_zero():
    assert score("彼は本を読んだ。", "彼は歌を歌う。") == 0
    assert score("彼は本を読んだ。", "") == 0


def test_synonyms_agree_only_through_a_thesaurus(open_classes):
    assert score("会議に出た。", "会合に出た。", open_classes) == 1
    assert 0 < score("会議に出た。", "会合に出た。") < 1
    assert score("会議に出た。", "試合に出た。", open_classes) < 1


def test_a_word_of_two_classes_takes_the_one_that_agrees_more():
    both, a, b = frozenset({"a", "b"}), frozenset({"a"}), frozenset({"b"})
    assert assign_classes([both, both], [a, b, b]) == (["b", "b"], ["back only", "b", "b"])


@st.composite
def word_trees(draw):
    """Labels, which words could start a phrase, and the links of one tree that this allows."""
    length = draw(st.integers(1, 8))
    labels = draw(st.lists(st.sampled_from("abc"), min_size=length, max_size=length))
    can_start = [True] + [draw(st.booleans()) for _ in range(length - 1)]
    starts = [word for word in range(1, length) if can_start[word] and draw(st.booleans())]
    links = [
        draw(st.sampled_from([start for start in starts if start > word])) if word + 1 in starts else word + 1
        for word in range(length - 1)
    ]
    return labels, can_start, [*links, None]


@given(word_trees(), word_trees())
def test_the_ceiling_is_never_below_the_score_and_equals_it_when_there_is_one_tree(source, back):
    grams = tree_grams(source[0], source[2])
    labels, can_start, links = back
    exact, ceiling = c_measure(grams, tree_grams(labels, links)), c_measure_ceiling(grams, labels, can_start)
    assert ceiling >= exact - 1e-12
    if sum(can_start[1:]) < 2:
        assert ceiling == pytest.approx(exact)
