import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.languages import Language
from detection.measures.base import RoundTrip
from detection.measures.meaning.checks import named_findings
from detection.measures.meaning.comparison import Comparison
from tests.detection.meaning.support import meaning_measure
from translation.text.protected import Protector

TEXT = "Please send the quote by next week's meeting."


def findings(text, translation, back="", target="ja", source="en"):
    found = named_findings(Comparison(text, translation, back, target, Protector(), source))
    return [(code, span.of(text)) for code, _, span in found]


def judged(text, translation, back, encoder=None, tag="en", target="ja"):
    [tree] = Language(tag).parse([text], Protector())
    trip = RoundTrip(tree, tree.whole, text, translation, back)
    meaning_measure(target, Language(tag), encoder).bound([trip])
    return trip


@pytest.mark.parametrize(
    ("text", "translation", "expected"),
    [
        ("We need 15 chairs.", "椅子が50脚必要です。", ("number", "15")),
        ("The budget is 3 million yen.", "予算は3億円です。", ("number", "3 million")),
        ("The deadline is in August.", "締切は4月です。", ("date", "August")),
        ("Let's meet on Thursday.", "火曜日に会いましょう。", ("date", "Thursday")),
        ("Mr. Suzuki came.", "田中さんが来ました。", ("name", "Suzuki")),
        ("I work in Kyoto.", "大阪で働いています。", ("name", "Kyoto")),
        ("This box is not heavy.", "この箱は重いです。", ("negation_lost", "not heavy")),
        ("I will attend the meeting.", "会議に出席しません。", ("negation_gained", "attend")),
        ("Check the throughput.", "throughputを確認して。", ("untranslated", "throughput")),
        ("Order at least 5 boxes.", "5箱以下で注文してください。", ("opposite", "at least")),
        ("He dropped the ball.", "彼はボールを落とした。", ("drift", "dropped the ball")),
    ],
)
def test_a_named_fault_is_placed_in_the_english(text, translation, expected):
    assert findings(text, translation) == [expected]


@pytest.mark.parametrize(
    ("text", "translation"),
    [
        ("The budget is 150 million yen.", "予算は1億5000万円です。"),
        ("Mr. Tanaka will call at 3 p.m. on April 5.", "田中さんが4月5日の15時に電話します。"),
        ("I can't attend.", "出席できません。"),
        ("You must attend.", "出席しなければなりません。"),
        ("He dropped the ball.", "彼は失敗した。"),
    ],
)
def test_a_right_translation_has_no_named_fault(text, translation):
    assert findings(text, translation) == []


def test_another_target_is_checked_by_its_figures_and_its_back_translation():
    text = "We will not ship 1,500 units to Berlin."
    assert findings(text, "Nous n'enverrons pas 1 500 unités à Berlin.", text, "fr") == []
    found = findings(text, "Nous enverrons 150 unités à Paris.", "We will ship 150 units to Paris.", "fr")
    assert found == [("number", "1,500"), ("name", "Berlin"), ("negation_lost", "not ship")]


@pytest.mark.parametrize(("tag", "has_encoder"), [("en", False), ("und", False), ("und", True)])
def test_one_threshold_serves_the_models_and_the_fallback(request, tag, has_encoder):
    parts = request.getfixturevalue("encoder") if has_encoder else None, tag
    good = judged(
        TEXT, "来週の会議までに見積書を送ってください。", "Please send a quote by next week's meeting.", *parts
    )
    bad = judged(TEXT, "駅の天気は良かった。", "The weather was nice at the station.", *parts)
    assert bad.score < 0.5 < good.score


SCRAPS = [
    *".?万①٣😀 \n-",
    "会議",
    "ない",
    "二十",
    "1,000",
    "４月",
    "田中さん",
    " not",
    " Mr. Lee",
    " May",
    " swamped",
    "@bob",
]
scraps = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=2), max_size=8).map("".join)


@settings(max_examples=40)
@given(scraps, scraps, scraps, st.sampled_from([("en", "ja"), ("en", "fr"), ("zh", "ja"), ("fr", "en")]))
def test_any_text_gets_a_score_and_something_to_blame(text, translation, back, pair):
    text = f"Go {text}"
    trip = judged(text, translation, back, None, *pair)
    assert 0 <= trip.score <= 1
    assert trip.findings and all(0 <= finding.span.start < finding.span.end <= len(text) for finding in trip.findings)
