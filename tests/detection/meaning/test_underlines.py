import pytest

from detection.detector import Detector
from detection.inquiry import Unit
from detection.printout import printout
from tests.detection.meaning.support import meaning_measure
from tests.detection.trees import tree_of
from tests.scripted import ScriptedEngine
from translation.engines.translator import Translator

TREE = tree_of(["父は", "図書館で", "新聞を", "読んだ。"], [3, 3, 3])
ENGLISH = {"父は": "father", "図書館で": "library", "新聞を": "newspaper", "読んだ。": "read"}
JAPANESE = {english: phrase for phrase, english in ENGLISH.items()} | {"elephant": "象で", "rocket": "ロケットを"}


@pytest.fixture
def detect(tmp_path):
    def run(unit, mistranslate=lambda text: {}, tree=TREE, **options):
        def translate(text, source, target):
            if source == "ja":
                table = ENGLISH | mistranslate(text)
                return " ".join(english for phrase, english in table.items() if phrase in text)
            return "".join(JAPANESE.get(word, "") for word in text.split())

        engine = ScriptedEngine(translate)
        translator = Translator(engine)
        measure = meaning_measure()
        [analysis] = Detector(translator, measure, threshold=0.5, parse=lambda *_: [tree]).analyze([unit], **options)
        return analysis, engine

    return run


def underlined(analysis):
    return [analysis["text"][each["start"] : each["end"]] for each in analysis["flagged"]]


def test_a_sentence_that_passes_costs_one_round_trip(detect):
    analysis, engine = detect(Unit(TREE.text))
    assert (analysis["verdict"], analysis["flagged"], analysis["reasons"]) == ("passed", [], [])
    assert len(engine.sent) == analysis["engine_segments"] == 2
    assert analysis["c_measure"] == 1 > analysis["score"] == analysis["parts"][0]["score"]


def test_its_table_can_still_be_asked_for(detect):
    analysis, _ = detect(Unit(TREE.text), with_table=True)
    assert len(analysis["table"]["subtrees"]) == TREE.count_subtrees()
    assert (analysis["flagged"], analysis["table"]["check"]) == ([], [])


def test_a_phrase_that_always_fails_is_underlined_alone(detect):
    analysis, _ = detect(Unit(TREE.text), lambda text: {"図書館で": "elephant"}, with_table=True)
    assert underlined(analysis) == ["図書館で"]
    assert analysis["flagged"][0]["reasons"] == analysis["reasons"] == [{"code": "drift", "word": "図書館"}]
    assert [suspect["part"]["text"] for suspect in analysis["table"]["check"]] == ["図書館で"]
    assert "図書館: This seems to have changed its meaning." in printout(analysis)
    for part in analysis["table"]["subtrees"]:
        assert part["confidence"] == pytest.approx(part["score"] * len(part["phrases"]) / len(TREE))


def test_an_underline_costs_only_its_phrase_and_the_rest_of_the_sentence(detect):
    analysis, engine = detect(Unit(TREE.text), lambda text: {"図書館で": "elephant"})
    assert underlined(analysis) == ["図書館で"] and len(engine.sent) == 6
    assert [part["text"] for part in analysis["parts"]] == ["父は新聞を読んだ。", "図書館で"]


def test_a_phrase_that_fails_beside_another_is_underlined_with_it(detect):
    analysis, _ = detect(Unit(TREE.text), lambda text: {"新聞を": "rocket"} if "読んだ" in text else {})
    assert underlined(analysis) == ["新聞を読んだ。"]


def test_a_sentence_fails_with_an_underline_though_all_its_parts_pass(detect):
    analysis, _ = detect(Unit(TREE.text), lambda text: {"図書館で": "elephant"} if text == TREE.text else {})
    assert all(part["score"] >= 0.5 for part in analysis["parts"])
    assert (analysis["verdict"], underlined(analysis)) == ("failed", ["図書館で"])


def test_another_systems_translation_is_located_without_fragments(detect):
    analysis, engine = detect(Unit(TREE.text, "father elephant newspaper read"))
    assert engine.sent == ["father elephant newspaper read"]
    assert underlined(analysis) == ["図書館"]


def test_japanese_left_in_the_translation_scores_nothing(detect):
    analysis, _ = detect(Unit(TREE.text, "father library 新聞 read"))
    assert (analysis["score"], analysis["c_measure"], underlined(analysis)) == (0, 0, ["新聞"])
    assert analysis["reasons"] == [{"code": "untranslated", "word": "新聞"}]


def test_a_protected_span_is_never_underlined(detect):
    tree = tree_of(["ABC-123を", "読んだ。"], [1])
    analysis, _ = detect(Unit(tree.text, "read ABC-124"), tree=tree)
    assert underlined(analysis) == ["読ん"]
    assert analysis["flagged"][0]["reasons"] == [{"code": "name", "word": "ABC-123"}]
