from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detection.cover import Covers
from detection.flagging import failing_parts, reference_subtree
from detection.syntax.tree import members, top
from tests.detection.trees import shapes

SCORES = st.sampled_from([0, 0, 0.25, 0.5, 0.75, 1])  # few values, so that ties are common


def is_connected(tree, subtree):
    return sum(tree.phrases[number].head not in members(subtree) for number in members(subtree)) == 1


def partitions(uncovered, subtrees):
    if not uncovered:
        yield []
    for subtree in subtrees:
        if subtree & uncovered & -uncovered and subtree & uncovered == subtree:
            yield from ([subtree, *rest] for rest in partitions(uncovered ^ subtree, subtrees))


def worth(cover, scores):
    return sum(Fraction(scores[part]) * part.bit_count() for part in cover)


@st.composite
def scored_trees(draw):
    """Only some subtrees have a score, as after a budgeted search."""
    tree = draw(shapes())
    known = [each for each in tree.subtrees() if each == tree.whole or each.bit_count() == 1 or draw(st.booleans())]
    return tree, {subtree: draw(SCORES) for subtree in known}


@given(shapes())
def test_subtrees_are_exactly_the_connected_sets(tree):
    connected = [subtree for subtree in range(1, tree.whole + 1) if is_connected(tree, subtree)]
    assert sorted(tree.subtrees()) == connected
    assert tree.count_subtrees() == len(connected)


@given(scored_trees())
def test_the_cover_is_the_best_by_brute_force_with_longer_parts_on_a_tie(scored):
    tree, scores = scored

    def merit(cover):
        return worth(cover, scores), sum(part.bit_count() ** 2 for part in cover)

    cover = Covers(tree, scores).best()
    assert sorted(number for part in cover for number in members(part)) == list(range(len(tree)))
    assert merit(cover) == max(map(merit, partitions(tree.whole, scores)))


@given(scored_trees())
def test_shortfalls_give_the_score_that_a_subtree_needs(scored):
    tree, scores = scored
    covers = Covers(tree, scores)
    gains, shortfalls = covers.shortfalls()
    for subtree in tree.subtrees():
        rest = max(worth(cover, scores) for cover in partitions(tree.whole ^ subtree, scores))
        needed = sum(gains[number] for number in members(subtree)) + shortfalls[top(subtree)]
        assert needed == pytest.approx(float(worth(covers.best(), scores) - rest), abs=1e-6)


@pytest.mark.parametrize(
    ("scores", "flagged"),
    [
        ({0b0001: 0.2, 0b0110: 0.1, 0b1000: 0.4}, [0b0110]),
        ({0b0001: 0.1, 0b0110: 0.1, 0b1000: 0.1}, [0b0110]),
        ({0b0001: 0.2, 0b0110: 0.5, 0b1000: 0.4}, [0b0001, 0b1000]),
        ({0b0001: 0.5, 0b0110: 0.5, 0b1000: 1.0}, []),
    ],
    ids=["all fail: the worst", "a tie: the longest", "one passes: all that fail", "all pass"],
)
def test_flagging_rules(scores, flagged):
    assert failing_parts(list(scores), scores, 0.5) == flagged


def test_the_reference_is_the_best_super_subtree_that_passes():
    scores = {0b001: 0.0, 0b011: 0.6, 0b111: 0.7, 0b110: 1.0}
    assert reference_subtree(0b001, scores, 0.5) == 0b111
    assert reference_subtree(0b001, scores, 0.8) is None
