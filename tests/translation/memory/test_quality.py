import pytest

from translation.memory.languages import compatible, first_pair, merged, normalise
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
        ('<bpt i="1" x="1">&lt;b&gt;</bpt>a<ept i="1"/>', '<bpt i="7" type="bold">&lt;b&gt;</bpt>a<ept i="7"/>', 100),
        ('a<ph>&lt;x id="1"/&gt;</ph>', 'a<ph>&lt;x ctype="lb" id="9"/&gt;</ph>', 100),
        ('<ph/>abcd x="1"', '<ph/>abcd x="2"', 90),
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


@pytest.mark.parametrize(
    ("held", "offered", "pair"),
    [
        ("ja-JP ja en-US en", "ja-JP en-US", "ja-JP en-US"),
        ("ja en-US en-GB", "ja en en-US en-GB", "ja en"),
        ("en-US en-GB", "en en-US en-GB", "en-US en-GB"),
        ("ja ja-JP", "ja-JP", "ja-JP"),
    ],
)
def test_plain_and_regional_tags_are_one_choice(held, offered, pair):
    assert merged(held.split()) == offered.split() and first_pair(offered.split()) == pair.split()
