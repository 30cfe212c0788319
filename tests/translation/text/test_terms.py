import pytest

from translation.text.protected import Protector


@pytest.mark.parametrize(
    ("terms", "text", "found"),
    [
        ("京都", "東京都に住んでいます。", []),
        ("京都", "東京都から京都府と京都へ行く。", ["京都", "京都"]),
        ("総務部", "総務部長と総務部員と本社総務部です。", ["総務部"]),
        ("本社", "日本社会の本社です。", ["本社"]),
        ("リスト", "アナリストのリストです。", ["リスト"]),
        ("総務 総務部", "総務部長です。", ["総務"]),
        ("オリカエシ", "新しいオリカエシアプリです。", ["オリカエシ"]),
        ("はるな", "はるなのに会いました。はるなにも。", ["はるな", "はるな"]),
        ("田中", "田中部長と田中さんです。", ["田中", "田中"]),
        ("Go caf", "Google, Goで café", ["Go"]),
    ],
)
def test_a_term_is_found_only_as_whole_words(terms, text, found):
    assert [span.of(text) for span in Protector(terms.split()).find(text)] == found


def test_a_chinese_term_is_not_cut_by_the_japanese_dictionary():
    assert Protector.for_glossary({"本社": "HQ"}, "zh", "en").rendered("日本社长", "en") == "日HQ长"
