"""Negation and frequency that one word carries."""

import pytest

from detection.measures.meaning.checks import named_findings
from detection.measures.meaning.comparison import Comparison
from translation.text.protected import Protector

# A Japanese sentence, a right and a wrong translation, and the Japanese word at fault.
CASES = [
    (
        "未払いの請求書が三枚あります。",
        "There are three outstanding invoices.",
        "There are three paid invoices.",
        "未払い",
    ),
    ("報告書は未提出です。", "The report is yet to be submitted.", "The report has been submitted.", "未提出"),
    ("この資料は非公開です。", "This document is private.", "This document is open to the public.", "非公開"),
    ("予約は不要です。", "Reservations are unnecessary.", "A reservation is necessary.", "不要"),
    ("館内での撮影は不可です。", "Photography is banned inside.", "Photography is possible inside.", "不可"),
    ("日程は未定です。", "The schedule is to be decided.", "The schedule has been decided.", "未定"),
    ("不参加の方は三名です。", "Three people will be absent.", "Three people will participate.", "不参加"),
    ("会費は支払い済みです。", "The fee has been paid.", "The fee is unpaid.", "支払い"),
    ("この券は有効です。", "This ticket is valid.", "This ticket is invalid.", "有効"),
    ("反対する人は少なくない。", "Quite a few people object.", "Few people object.", "少なくない"),
    ("苦情は少なくありません。", "There are many complaints.", "There are not many complaints.", "少なくありません"),
    ("この作業は難しくない。", "This task is not difficult.", "This task is difficult.", "難しくない"),
    ("会議は隔週で開きます。", "We meet every two weeks.", "We meet every week.", "隔週"),
    ("隔週の火曜日に回収します。", "We collect it every other Tuesday.", "We collect it on Tuesdays.", "隔週"),
    ("点検は毎週行います。", "We inspect it weekly.", "We inspect it every other week.", "毎週"),
    ("会報は毎月届きます。", "The newsletter comes once a month.", "The newsletter comes every year.", "毎月"),
    ("父は時々料理をします。", "My father cooks now and then.", "My father always cooks.", "時々"),
]


def findings(text, translation, source="ja", target="en"):
    found = named_findings(Comparison(text, translation, "", target, Protector(), source))
    return [(code, span.of(text)) for code, _word, span in found]


@pytest.mark.parametrize(("japanese", "right", "wrong", "word"), CASES)
def test_only_the_wrong_translation_is_named_in_either_direction(japanese, right, wrong, word):
    assert findings(japanese, right) == findings(right, japanese, "en", "ja") == []
    assert word in [words for _code, words in findings(japanese, wrong)]


@pytest.mark.parametrize(
    ("english", "japanese", "expected"),
    [
        ("The fee is unpaid.", "会費は支払い済みです。", ("negation_lost", "unpaid")),
        ("The report has been submitted.", "報告書は未提出です。", ("negation_gained", "submitted")),
        ("We meet every other week.", "毎週会います。", ("date", "every other week")),
    ],
)
def test_an_english_source_is_underlined_at_its_own_word(english, japanese, expected):
    assert expected in findings(english, japanese, "en", "ja")
