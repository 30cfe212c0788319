import pytest
from hypothesis import given
from hypothesis import strategies as st

from translation.memory.differences import differences
from translation.memory.languages import compatible, normalise
from translation.memory.quality import POINT, Query


@pytest.mark.parametrize(
    ("query", "stored", "score"),
    [
        ("Open the form", "Open the form", 100),
        ("Open the form", "open the form", 99),
        ("ＰＤＦを開く", "PDFを開く", 99),
        ("ｶﾞｲﾄﾞ", "ガイド", 99),
        ("ＰＤＦを開く", "<hi>pdf</hi>を開く", 97),
        ("<hi>a</hi>b", "a<hi>b</hi>", 99),
        ("a<ph>&lt;br&gt;</ph>", "a<ph>&lt;hr&gt;</ph>", 99),
        ("あ" * 399 + "い", "あ" * 400, 99),
        ("申請します", "申請しました", 66),
        ("𠮷田さん", "吉田さん", 75),
        ("A &amp; B", "A + B", 80),
        ("<ph/>", "x", 0),
    ],
)
def test_scores(query, stored, score):
    assert Query(query).quality(stored) // POINT == Query(stored).quality(query) // POINT == score


def test_language_tags_are_understood_however_spelled():
    assert [normalise(tag) for tag in ("JA-JP", "ja_JP", "DA-01", "ZH-hant")] == ["ja-JP", "ja-JP", "da-01", "zh-Hant"]
    assert compatible("en", "EN_us") and compatible("en-GB", "en") and compatible("da", "DA-01")
    assert not compatible("en-US", "en-GB") and not compatible("ja", "jam")


def test_english_differs_by_word_and_japanese_by_character():
    assert differences("Open the forms", "Open the form") == [
        ("same", "Open the "),
        ("removed", "form"),
        ("added", "forms"),
    ]
    assert differences("申込書です", "申請書です") == [
        ("same", "申"),
        ("removed", "請"),
        ("added", "込"),
        ("same", "書です"),
    ]


@given(st.text("ab 申請\n"), st.text("ab 申請\n"))
def test_differences_join_back_to_both_texts(query, source):
    pieces = differences(query, source)
    assert "".join(text for kind, text in pieces if kind != "added") == source
    assert "".join(text for kind, text in pieces if kind != "removed") == query
