import pytest

from detection.detector import Detector
from detection.inquiry import Unit
from detection.lexicon.classes import WordClasses
from detection.measures.base import Setting
from detection.measures.paper import PaperMeasure
from detection.search.budgeted import ROUNDS, SUBTREES_A_PHRASE
from detection.search.strategy import ExhaustiveSearch
from tests.scripted import ScriptedEngine
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.translator import Translator
from translation.errors import UserError

LONG = "昨日、私は駅の近くの店で、友人と一緒に、新しい机と赤い椅子をとても安く買いました。"
HUGE = "朝、私は、" + "".join(f"{place}で、" for place in "駅店家海山川町村森畑庭港島寺城橋谷丘池林") + "鯖を食べた。"


def analyze(engine, *units, table=False, **options):
    translator = engine if isinstance(engine, Translator) else Translator(engine)
    detector = Detector(
        translator, PaperMeasure(Setting(WordClasses(), translator.protector)), threshold=0.5, **options
    )
    return list(detector.analyze([Unit(unit) if isinstance(unit, str) else unit for unit in units], with_table=table))


def underlined(analysis):
    return [analysis["text"][span["start"] : span["end"]] for span in analysis["flagged"]]


def garbling(word):
    return ScriptedEngine.coming_back_as(lambda text: "不明" if word in text else text)


@pytest.fixture(scope="module")
def real(engine_folder):
    """One store, so that both searches see the same translations."""
    return Translator(CTranslateEngine(engine_folder))


def test_the_search_stays_in_budget_and_in_a_few_batches_on_a_large_tree():
    engine = garbling("鯖")
    [analysis] = analyze(engine, HUGE, table=True)
    assert analysis["table"]["subtree_count"] > 1000
    assert underlined(analysis) == ["鯖を"]
    assert len(engine.sent) == len(set(engine.sent)) == analysis["engine_segments"]
    assert analysis["engine_segments"] <= 2 * SUBTREES_A_PHRASE * len(analysis["table"]["tree"])
    assert len(engine.batches) <= 2 * (ROUNDS + 2)


def test_exhaustive_refuses_past_its_limit_before_translating():
    engine = garbling("鯖")
    with pytest.raises(UserError, match="stops at 20,000"):
        analyze(engine, HUGE * 4, strategy=ExhaustiveSearch())
    assert engine.sent == []


def test_every_reported_score_is_the_exact_one(real):
    text = "私は駅の近くの店で、新しい机と赤い椅子を安く買いました。"
    [full] = analyze(real, text, table=True, strategy=ExhaustiveSearch())
    exact = {tuple(row["phrases"]): row["c_measure"] for row in full["table"]["subtrees"]}
    [lazy] = analyze(real, text, strategy=ExhaustiveSearch())
    [budgeted] = analyze(real, text)
    assert lazy["parts"] == full["parts"]
    assert all(part["c_measure"] == exact[tuple(part["phrases"])] for part in budgeted["parts"])
    assert budgeted["c_measure"] <= budgeted["cover_score"] + 1e-6 <= full["cover_score"] + 2e-6


def test_checking_again_is_free_and_gives_the_same(real):
    [first], [second] = analyze(real, LONG), analyze(real, LONG)
    assert second == first | {"engine_segments": 0}


def test_a_perfect_round_trip_is_not_searched():
    [analysis] = analyze(garbling("鯖"), LONG)
    assert (analysis["verdict"], analysis["engine_segments"], analysis["cover_score"]) == ("passed", 2, 1)


def test_an_echo_of_japanese_scores_zero():
    [analysis] = analyze(ScriptedEngine(lambda text, *_: text), "私は本を読んだ。")
    assert (analysis["c_measure"], analysis["verdict"]) == (0, "failed")


def test_protected_spans_are_never_underlined():
    [analysis] = analyze(ScriptedEngine(lambda *_: "x"), "資料は https://a.example/x にあります。")
    assert underlined(analysis) == ["資料は", "にあります。"]


def test_text_with_no_japanese_is_left_unchecked():
    engine = garbling("鯖")
    analyses = analyze(engine, "Best regards,", "", "😀", "请问这个问题怎么解决", "`コード`")
    assert {analysis["verdict"] for analysis in analyses} == {"unchecked"}
    assert engine.sent == []


def test_a_given_translation_is_judged_in_place_of_the_engines():
    engine = ScriptedEngine(lambda *_: "私は本を読んだ。")
    [analysis] = analyze(engine, Unit("私は本を読んだ。", "I read a book."))
    assert (analysis["translation"], analysis["score"], engine.sent) == ("I read a book.", 1, ["I read a book."])
