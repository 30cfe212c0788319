"""Figure 1 of Uchimoto et al. (2006), with its tree and back translations as given."""

import pytest

from detection.detector import Detector
from detection.inquiry import Unit
from detection.lexicon.classes import WordClasses
from detection.measures.base import Setting
from detection.measures.paper import PaperMeasure
from detection.search.strategy import ExhaustiveSearch
from tests.detection.trees import tree_of
from tests.scripted import ScriptedEngine
from translation.engines.translator import Translator

BACK = {
    "彼は釣りに行った。": "彼は釣りに行った。",
    "彼は行った。": "彼は行った。",
    "彼は魚を釣りに行った。": "魚を釣るために、彼は行った。",
    "魚を釣りに": "魚を釣るには。",
    "魚を釣りに行った。": "魚を釣るために、私は行った。",
    "釣りに行った。": "私は釣りに行った。",
    "彼は": "彼?",
    "魚を": "釣りなさい。",
    "釣りに": "釣りにおいて。",
    "行った。": "私は行った。",
}


def analyze(threshold, strategy):
    tree = tree_of(["彼は", "魚を", "釣りに", "行った。"], [3, 2, 3])
    translator = Translator(ScriptedEngine.coming_back_as(BACK.__getitem__))
    measure = PaperMeasure(Setting(WordClasses(), translator.protector))
    detector = Detector(translator, measure, threshold=threshold, strategy=strategy, parse=lambda *_: [tree])
    [analysis] = detector.analyze([Unit(tree.text)], with_table=True)
    return analysis


@pytest.fixture(scope="module", params=[ExhaustiveSearch(), None], ids=["exhaustive", "default"])
def figure(request):
    return analyze(0.5, request.param)


def test_its_ten_rows_and_their_zeros_and_ones(figure):
    scores = {row["text"]: row["c_measure"] for row in figure["table"]["subtrees"]}
    assert scores.keys() == BACK.keys()
    assert {text for text, score in scores.items() if score == 1} == {"彼は釣りに行った。", "彼は行った。"}
    assert {text for text, score in scores.items() if score == 0} >= {"彼は", "魚を", "釣りに", "行った。"}
    assert figure["engine_segments"] == 20


def test_its_confidence_scores(figure):
    confidence = {row["text"]: row["confidence"] for row in figure["table"]["subtrees"]}
    assert (confidence["彼は釣りに行った。"], confidence["彼は行った。"]) == (0.75, 0.5)


def test_its_partial_translation(figure):
    assert [(part["text"], part["c_measure"]) for part in figure["parts"]] == [("彼は釣りに行った。", 1), ("魚を", 0)]
    assert figure["cover_score"] == 0.75


def test_its_check_block_and_underline(figure):
    assert [suspect["part"]["text"] for suspect in figure["table"]["check"]] == ["魚を"]
    assert [(span["start"], span["end"]) for span in figure["flagged"]] == [(2, 4)]


def test_a_flagged_part_fails_a_sentence_that_scores_well_as_a_whole(figure):
    assert figure["score"] >= 0.5
    assert figure["verdict"] == "failed"


def test_a_score_equal_to_the_threshold_passes():
    analysis = analyze(0, None)
    assert (analysis["verdict"], analysis["flagged"]) == ("passed", [])
