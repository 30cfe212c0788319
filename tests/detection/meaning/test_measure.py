from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.lexicon.classes import WordClasses
from detection.lexicon.index import ClassIndex, write_index
from detection.measures.base import RoundTrip, Setting
from detection.measures.paper import PaperMeasure
from tests.detection.meaning.support import meaning_measure
from tests.detection.trees import tree_of

TEXT = "来週の会議までに見積書を送ってください。"
GOOD = ("Please send the quote by next week's meeting.", "来週の会議までに見積もりをお送りください。")
BAD = [
    ("Please send it.", "それを送ってください。"),
    ("The weather was nice at the station.", "駅の天気は良かった。"),
    ("Please send the quote by last week's meeting.", "先週の会議までに見積もりをお送りください。"),
    ("", ""),
]


def judged(measure, text, translation, back):
    tree = tree_of([text], [])
    trip = RoundTrip(tree, tree.whole, text, translation, back)
    measure.bound([trip])
    return trip


@pytest.fixture
def wordnet(tmp_path):
    write_index(tmp_path / "wordnet.sqlite3", [("会議", "wordnet:meeting"), ("会合", "wordnet:meeting")])
    return WordClasses([ClassIndex(tmp_path / "wordnet.sqlite3")])


@pytest.mark.parametrize(
    ("has_encoder", "has_judge", "has_wordnet", "target"), list(product(*[[True, False]] * 3, ["en", "und"]))
)
def test_one_threshold_serves_whatever_is_installed(
    request, tmp_path, engine_folder, wordnet, has_encoder, has_judge, has_wordnet, target
):
    encoder = request.getfixturevalue("encoder") if has_encoder else None
    classes = wordnet if has_wordnet else WordClasses()
    measure = meaning_measure(target, encoder=encoder, classes=classes)
    assert judged(measure, TEXT, *GOOD).score > 0.5
    assert [judged(measure, TEXT, *bad).score < 0.5 for bad in BAD] == [True] * len(BAD)


@pytest.fixture
def measure(encoder, engine_folder):
    return meaning_measure(encoder=encoder)


@pytest.mark.parametrize(
    ("translation", "back", "blamed"),
    [
        ("Please send it by next week's meeting.", "来週の会議までに送ってください。", ("omission", "見積書")),
        (
            "Please send the bicycle by next week's meeting.",
            "来週の会議までに自転車を送ってください。",
            ("drift", "見積書"),
        ),
        (f"{GOOD[0]} My cat loves fish and milk.", f"{GOOD[1]}猫は魚と牛乳が好きです。", ("addition",)),
    ],
)
def test_the_word_at_fault_is_blamed(measure, translation, back, blamed):
    trip = judged(measure, TEXT, translation, back)
    assert trip.score < 0.5
    assert [finding[: len(blamed)] for finding in trip.findings] == [blamed]


def test_a_sentence_left_out_of_several_is_blamed(measure):
    trip = judged(
        measure,
        "こんにちは。昨日は娘と映画を見ました。お元気ですか？",
        "Hello. How are you?",
        "こんにちは。お元気ですか。",
    )
    assert trip.score < 0.5
    assert {finding.word for finding in trip.findings} >= {"娘", "映画"}
    assert all(finding.span.start >= 6 and finding.span.end <= 19 for finding in trip.findings)


def test_a_right_translation_survives_a_poor_return_trip(measure):
    assert judged(measure, TEXT, GOOD[0], "引用を送れ。").score > 0.5


def test_politeness_and_spelling_do_not_count(tmp_path):
    measure = meaning_measure("fr")
    text, french = "子供がりんごを食べました。", "L'enfant a mangé une pomme."
    assert judged(measure, text, french, "子どもが林檎を食べた。").score == judged(measure, text, french, text).score


def test_the_c_measure_is_the_papers_own(tmp_path):
    measures = (
        meaning_measure(),
        PaperMeasure(Setting()),
    )
    ours, papers = trips = [judged(measure, TEXT, *GOOD) for measure in measures]
    for measure, trip in zip(measures, trips, strict=True):
        measure.settle([trip])
    assert ours.c_measure == papers.score != ours.score
    assert 0 < papers.score < 1


SCRAPS = [*"。？万①😀𠮷 \n-", "会議", "ない", "二十", "1,000", "3.5", "４月", "田中さん", "手を焼く", "ｶﾞ"]
SCRAPS += ["@bob", "not", "he", "May", "Mr.", "one"]
scraps = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=2), max_size=8).map("".join)


@settings(max_examples=100)
@given(scraps, scraps, scraps, st.sampled_from(["en", "zh"]))
def test_any_text_gets_a_score_and_something_to_blame(engine_folder, text, translation, back, target):
    text = f"あ{text}"
    trip = judged(meaning_measure(target), text, translation, back)
    assert 0 <= trip.score <= 1
    assert trip.findings and all(0 <= finding.span.start < finding.span.end <= len(text) for finding in trip.findings)
