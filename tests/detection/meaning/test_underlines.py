import pytest

from detection.detector import Detector
from detection.inquiry import Unit
from detection.printout import printout
from tests.detection.meaning.support import meaning_measure
from tests.detection.trees import tree_of
from tests.scripted import ScriptedEngine
from translation.engines.ctranslate import engine_in
from translation.engines.translator import Translator

TREE = tree_of(["父は", "図書館で", "新聞を", "読んだ。"], [3, 3, 3])
ENGLISH = {"父は": "My father", "読んだ。": "read", "新聞を": "the newspaper", "図書館で": "at the library."}
JAPANESE = {"father": "父は", "library": "図書館で", "zoo": "動物園で", "newspaper": "新聞を", "read": "読んだ。"}
IDIOM = (
    "先週の会議で決まった新しい販売計画について、部長は首を長くして報告を待っているので、"
    "来週の月曜日までに資料をまとめて提出してください。"
)
OTHER_LONG_ONES = [
    "年度末は猫の手も借りたいほど忙しいので、案件は棚上げにさせてください。",
    "先方が急に手のひらを返したせいで、根回しをしてきた契約の話は白紙に戻ってしまいました。",
]


@pytest.fixture
def detect():
    def run(unit, mistranslate=lambda text: {}, tree=TREE, **options):
        def translate(text, source, target):
            table = ENGLISH | mistranslate(text) if source == "ja" else JAPANESE
            return (" " if source == "ja" else "").join(new for old, new in table.items() if old in text)

        engine = ScriptedEngine(translate)
        detector = Detector(Translator(engine), meaning_measure(), threshold=0.5, parse=lambda *_: [tree])
        return next(detector.analyze([unit], **options)), engine

    return run


def underlined(analysis):
    return [analysis["text"][each["start"] : each["end"]] for each in analysis["flagged"]]


def assert_all_blame_the_same_part(analysis):
    table, verdict = analysis["table"], analysis["verdict"]
    boxes = {number for number, node in enumerate(table["tree"]) if node["verdict"] == verdict}
    assert boxes and "".join(table["tree"][number]["text"] for number in sorted(boxes)) == "".join(underlined(analysis))
    assert {number for suspect in table["check"] for number in suspect["part"]["phrases"]} == boxes
    assert [part for part in analysis["parts"] if part["verdict"] != "passed"] == [
        each["part"] for each in table["check"]
    ]
    for row in table["subtrees"]:
        assert row["verdict"] == (verdict if boxes.intersection(row["phrases"]) else "passed")
        assert row["confidence"] == pytest.approx(row["score"] * len(row["phrases"]) / len(table["tree"]))


def test_a_sentence_that_passes_costs_one_round_trip(detect):
    analysis, engine = detect(Unit(TREE.text))
    assert (analysis["verdict"], analysis["flagged"], analysis["reasons"]) == ("passed", [], [])
    assert len(engine.sent) == analysis["engine_segments"] == 2
    assert analysis["c_measure"] == 1 > analysis["score"] == analysis["parts"][0]["score"]


def test_its_table_can_still_be_asked_for_and_blames_nothing(detect):
    analysis, _ = detect(Unit(TREE.text), lambda text: {} if text == TREE.text else {"父は": "zoo"}, with_table=True)
    assert len(analysis["table"]["subtrees"]) == TREE.count_subtrees()
    assert (analysis["flagged"], analysis["table"]["check"]) == ([], [])
    assert {row["verdict"] for row in analysis["table"]["subtrees"]} == {"passed"}


def test_an_underline_costs_no_more(detect):
    analysis, engine = detect(Unit(TREE.text), lambda text: {"図書館で": "at the zoo."})
    assert underlined(analysis) == ["図書館で"] and len(engine.sent) == 2
    assert analysis["flagged"][0]["reasons"] == analysis["reasons"] == [{"code": "drift", "word": "図書館"}]
    assert "図書館: This seems to have changed its meaning." in printout(analysis)


def test_the_table_blames_a_phrase_that_goes_wrong_only_in_the_whole_sentence(detect):
    in_the_whole = {TREE.text: {"図書館で": "at the zoo."}}
    analysis, _ = detect(Unit(TREE.text), lambda text: in_the_whole.get(text, {}), with_table=True)
    assert [part["text"] for part in analysis["parts"] if part["verdict"] != "passed"] == ["図書館で"]
    assert_all_blame_the_same_part(analysis)


@pytest.mark.parametrize("text", [IDIOM, *OTHER_LONG_ONES])
def test_the_underline_the_table_the_tree_and_check_agree_on_a_long_sentence(engine_folder, text):
    detector = Detector(Translator(engine_in(engine_folder)), meaning_measure(), threshold=0.5)
    [analysis] = detector.analyze([Unit(text)], with_table=True)
    assert analysis["verdict"] != "passed" and (text != IDIOM or "首を長くして" in "".join(underlined(analysis)))
    assert analysis["flagged"] == next(detector.analyze([Unit(text)]))["flagged"]
    assert_all_blame_the_same_part(analysis)


def test_another_systems_translation_is_located_without_fragments(detect):
    analysis, engine = detect(Unit(TREE.text, "My father read the newspaper at the zoo."))
    assert engine.sent == ["My father read the newspaper at the zoo."]
    assert underlined(analysis) == ["図書館"]


def test_japanese_left_in_the_translation_scores_nothing(detect):
    analysis, _ = detect(Unit(TREE.text, "My father read the 新聞 at the library."))
    assert (analysis["score"], analysis["c_measure"], underlined(analysis)) == (0, 0, ["新聞"])
    assert analysis["reasons"] == [{"code": "untranslated", "word": "新聞"}]


def test_a_protected_span_is_never_underlined(detect):
    tree = tree_of(["ABC-123を", "読んだ。"], [1])
    analysis, _ = detect(Unit(tree.text, "I read ABC-124."), tree=tree)
    assert underlined(analysis) == ["読ん"]
    assert analysis["flagged"][0]["reasons"] == [{"code": "name", "word": "ABC-123"}]


def test_the_printout_gives_a_reason_once(detect):
    analysis, _ = detect(Unit(TREE.text))
    analysis["reasons"] = [{"code": "omission", "word": "父"}, {"code": "omission", "word": "新聞"}]
    assert printout(analysis).count("missing") == 1 and "父, 新聞: " in printout(analysis)
