import pytest
from hypothesis import given
from hypothesis import strategies as st

from translation.text.message import find_sentences, surroundings
from translation.text.protected import Protector
from translation.text.spans import Span


def texts(message):
    return [sentence.text for sentence in find_sentences(message, Protector())]


@pytest.mark.parametrize(
    "sentence",
    [
        "係員は「受付は終わりました。明日来てください。」と言いました。",
        "価格は3.5倍です（税込み。送料は別）。",
        "https://example.com/a?b=1!c を見てください。",
        "Yahoo!ニュースで読みました。",
        "本当ですか？と聞かれました。",
        "やりました！！😀",
        "詳しくは…窓口へ(￣ ￣)",
    ],
)
def test_one_sentence(sentence):
    assert texts(sentence) == [sentence]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("行きます。来ますか？はい！", ["行きます。", "来ますか？", "はい！"]),
        ("行きます．帰ります．", ["行きます．", "帰ります．"]),
        ("「閉じ忘れです。次の文です。", ["「閉じ忘れです。", "次の文です。"]),
        ("田中様\nお世話になります。", ["田中様", "お世話になります。"]),
        ("了解です\nでは明日", ["了解です", "では明日"]),
        ("件名：予算について\n予算を見直します。", ["件名：予算について", "予算を見直します。"]),
        ("・資料について\n・日程の確認", ["資料について", "日程の確認"]),
        ("-- \n山田 太郎\n営業部\n====", ["山田 太郎", "営業部"]),
        ("前です。\n```\nコード。\n```\n後です。", ["前です。", "後です。"]),
        ("> 納期は\n>> 別の人です。", ["納期は", "別の人です。"]),
        ("一行目です\v二行目です", ["一行目です", "二行目です"]),
    ],
)
def test_sentences_that_stay_apart(message, expected):
    assert texts(message) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["先日ご依頼いただいた件について", "確認いたしました。"],
        ["資料を添付しましたので、", "ご覧ください。"],
        ["https://example.com/report", "をご覧ください。"],
    ],
)
@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\n> "])
def test_lines_broken_at_a_phrase_are_joined(lines, line_break):
    assert texts(line_break.lstrip("\r\n") + line_break.join(lines)) == ["".join(lines)]


@pytest.mark.parametrize("width", range(28, 41))
def test_hard_wrapping_at_any_column_changes_nothing(width):
    paragraph = (
        "先日ご依頼いただいた新しい在庫管理システムの見積もりについて、社内の関係部署で内容を確認いたしました。"
        "来月の初めまでに正式な回答をお送りする予定ですが、担当者が出張中のため少し遅れる可能性があります。"
    )
    wrapped = "\n".join(paragraph[start : start + width] for start in range(0, len(paragraph), width))
    assert texts(wrapped) == texts(paragraph)


def test_a_span_is_located_across_quote_marks():
    message = "> 𠮷田さんは資料を\n> 送りました。"
    [sentence] = find_sentences(message, Protector())
    assert [span.of(message) for span in sentence.locate(Span(5, 10))] == ["資料を", "送り"]


@pytest.mark.parametrize(("language", "expected"), [("en", "> A B\n\n・C\n"), ("zh", "> AB\n\n・C\n")])
def test_translations_take_the_layout(language, expected):
    message = "> 行きます。帰ります。\n\n・休みです\n"
    gaps = surroundings(message, [sentence.span for sentence in find_sentences(message, Protector())], language)
    assert "".join(gap + text for gap, text in zip(gaps, ["A", "B", "C", ""], strict=True)) == expected


@given(st.lists(st.sampled_from([*"猫をは。、「」？\n\r>・ 　a1.😀𠮷\t\x07\u200b", "走り", "```", "http://a.b"])))
def test_no_word_is_lost_and_every_offset_is_right(fragments):
    message = "".join(fragments)
    sentences = find_sentences(message, Protector())
    pieces = [piece for sentence in sentences for piece in sentence.pieces]
    assert pieces == sorted(pieces)
    assert all("".join(piece.of(message) for piece in each.pieces) == each.text for each in sentences)
    if message.count("```") == 0:
        assert sum(sentence.text.count("猫") for sentence in sentences) == message.count("猫")
