import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.lexicon.classes import WordClasses
from detection.lexicon.index import ClassIndex, write_index
from detection.measures.base import RoundTrip, Setting
from detection.measures.meaning import MeaningMeasure
from detection.measures.paper import PaperMeasure
from tests.detection.meaning.support import meaning_measure
from tests.detection.trees import tree_of
from translation.text.protected import Protector

TEXT = "来週の会議までに見積書を送ってください。"
GOOD = ("Please send the quote by next week's meeting.", "来週の会議までに見積書をお送りください。")
BAD = [
    ("Please send it.", "それを送ってください。"),
    ("The weather was nice at the station.", "駅の天気は良かった。"),
    ("Please send the quote by last week's meeting.", "先週の会議までに見積もりをお送りください。"),
    ("", ""),
]


def judged(text, translation, back, measure=None):
    tree = tree_of([text], [])
    trip = RoundTrip(tree, tree.whole, text, translation, back)
    (measure or meaning_measure()).bound([trip])
    return trip


@pytest.mark.parametrize(("target", "has_encoder"), [("en", False), ("und", False), ("und", True)])
def test_one_threshold_serves_the_models_and_the_fallback(request, target, has_encoder):
    measure = meaning_measure(target, encoder=request.getfixturevalue("encoder") if has_encoder else None)
    assert judged(TEXT, *GOOD, measure).score > 0.5
    assert [judged(TEXT, *bad, measure).score < 0.5 for bad in BAD] == [True] * len(BAD)


def test_japanese_and_english_score_alike_whatever_is_installed(tmp_path, encoder):
    write_index(tmp_path / "wordnet.sqlite3", [("会議", "wordnet:meeting"), ("寄り合い", "wordnet:meeting")])
    furnished = meaning_measure(encoder=encoder, classes=WordClasses([ClassIndex(tmp_path / "wordnet.sqlite3")]))
    trip = TEXT, GOOD[0], "来週の寄り合いまでに見積書を送って。"
    assert judged(*trip, furnished).score == judged(*trip).score
    assert "encoder" not in furnished.models


def test_only_other_pairs_get_the_fallback_which_claims_no_reliability():
    for pair in (("ja", "en"), ("en-GB", "ja")):
        assert not (MeaningMeasure.knows_less(*pair) or MeaningMeasure.needs(*pair))
        passed, unsure, failed = (wrong / count for count, wrong in MeaningMeasure.reliability(*pair).values())
        assert passed < min(unsure, failed)
    assert MeaningMeasure.knows_less("ja", "ko") and MeaningMeasure.reliability("ja", "ko") is None


@pytest.mark.parametrize(
    ("translation", "back", "blamed"),
    [
        ("Please send it by next week's meeting.", "来週の会議までに送ってください。", ("omission", "見積書")),
        ("Please send the bicycle by next week's meeting.", "来週の会議までに自転車を送って。", ("drift", "見積書")),
        ("Please send the quote and a cake by next week's meeting.", f"ケーキと{GOOD[1]}", ("addition", "cake")),
    ],
)
def test_the_word_at_fault_is_blamed(translation, back, blamed):
    trip = judged(TEXT, translation, back)
    assert trip.score < 0.5
    assert [(code, word[: len(blamed[1])]) for code, word, _ in trip.findings] == [blamed]


def test_a_fluent_wrong_word_does_not_pass():
    translation = "The restroom is in the gymnasium of Chuo Elementary School."
    trip = judged("避難所は中央小学校の体育館です。", translation, "トイレは中央小学校の体育館にあります。")
    assert trip.score < 0.5 and trip.findings[0].word == "避難所"


def test_a_sentence_left_out_of_several_is_blamed():
    trip = judged(
        "こんにちは。昨日は娘と映画を見ました。お元気ですか？", "Hello. How are you?", "こんにちは。お元気ですか。"
    )
    assert trip.score < 0.25
    assert trip.findings[0][:2] == ("omission", "昨日は娘と映画を見")


@pytest.mark.parametrize("literal", ["https://example.com/a/b?c=1", "<@U012AB3CD>", "折返し便"])
def test_an_address_or_a_term_that_came_through_is_no_surprise(literal):
    measure = meaning_measure(protector=Protector(["折返し便"]))
    text = f"{literal} を確認してください🙏"
    assert judged(text, f"Please check {literal}. 🙏", text, measure).score > 0.5


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("予算は300万円です。", "The budget is ¥3M.", "The budget is ¥30M."),
        ("予算は300万円です。", "The budget is JPY 3,000,000.", "The budget is JPY 300,000."),
        ("締切は2024年3月5日です。", "The deadline is 03/05/2024.", "The deadline is 03/06/2024."),
    ],
)
def test_another_notation_is_judged_by_its_value(text, right, wrong):
    assert judged(text, wrong, wrong).score < 0.25 and judged(text, right, text).score > 0.5


def test_a_missing_full_stop_is_no_fault():
    assert judged(TEXT[:-1], *GOOD).score == pytest.approx(judged(TEXT, *GOOD).score, abs=0.01)


def test_shorthand_is_judged_as_the_engine_reads_it():
    assert judged("昭和58年に生まれました。", "I was born in 1983.", "1983年に生まれました。").score > 0.5


def test_a_text_longer_than_the_models_is_judged_to_its_end():
    text = "資料を送り、" * 90 + "猫と遊びます"
    trip = judged(text, "I send the materials, " * 90 + "and fly to the moon", "資料を送り、月へ飛びます")
    assert any("猫" in finding.word for finding in trip.findings)


def test_the_fallback_does_not_count_politeness_or_spelling():
    measure, text, french = meaning_measure("fr"), "子供がりんごを食べました。", "L'enfant a mangé une pomme."
    assert judged(text, french, "子どもが林檎を食べた。", measure).score == judged(text, french, text, measure).score


def test_the_c_measure_is_the_papers_own():
    paper = PaperMeasure(Setting())
    ours, papers = judged(TEXT, *GOOD), judged(TEXT, *GOOD, paper)
    paper.settle([papers])
    assert ours.c_measure == papers.score != ours.score
    assert 0 < papers.score < 1


SCRAPS = [*"。？万①😀𠮷 \n-", "会議", "ない", "二十", "1,000", "3.5", "４月", "田中さん", "手を焼く", "ｶﾞ"]
SCRAPS += ["@bob", "not", "he", "May", "Mr.", "one", "昭和5年", "以上", "かもしれない", "漢（かん）"]
scraps = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=2), max_size=8).map("".join)


@settings(max_examples=60)
@given(scraps, scraps, scraps, st.sampled_from(["en", "zh"]))
def test_any_text_gets_a_score_and_something_to_blame(text, translation, back, target):
    text = f"あ{text}"
    trip = judged(text, translation, back, meaning_measure(target))
    assert 0 <= trip.score <= 1
    assert trip.findings and all(0 <= finding.span.start < finding.span.end <= len(text) for finding in trip.findings)
