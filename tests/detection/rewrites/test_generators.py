import csv

import pytest

from detection.rewrites.phrasebook import TABLES
from detection.syntax.inflection import kind_of
from tests.scripted import ScriptedEngine
from translation.engines.base import EngineError
from translation.engines.translator import Translator


@pytest.mark.parametrize(
    ("origin", "text", "expected"),
    [
        ("glossary", "彼は手のひらをかえした。", "彼は態度をがらりと変えた。"),
        ("glossary", "彼は仕事に身を入れませんでした。", "彼は仕事に専念しませんでした。"),
        ("glossary", "今は手が離せません。", "今は忙しいです。"),
        ("synonym", "社長が退陣しました。", "社長が辞任しました。"),
        ("synonym", "ドアーが開いた。", "ドアが開いた。"),
        ("definition", "期末試験を受けた。", "学期末に行われる試験を受けた。"),
        ("headword", "彼は国に戻りました。", "彼は帰国しました。"),
        ("headword", "彼は魚を釣った。", "彼は魚釣りした。"),
        ("headword", "船が暗礁に乗り上げた。", "船が座礁した。"),
        ("headword", "彼は耳が聞こえません。", "彼は聾者です。"),
        ("plain", "資料をお送りいたします。", "資料を送ります。"),
        ("plain", "ご確認いただけますでしょうか。", "確認してもらえますか。"),
        ("plain", "明日は休ませていただきます。", "明日は休みます。"),
        ("plain", "もう読んじゃった。", "もう読んでしまった。"),
        ("plain", "増資問題は解決した。", "増資の問題は解決した。"),
        ("plain", "あとでメール送るね。", "あとでメールを送るね。"),
        ("plain", "お越しいただいてありがとう。", "来てくれてありがとう。"),
        ("split", "雨が降ったので、試合は中止します。", "雨が降りました。ですから、試合は中止します。"),
        ("split", "質問があるのですが、今いいですか？", "質問があるのです。今いいですか？"),
        ("split", "わかりました、すぐ送ります。", "わかりました。すぐ送ります。"),
        ("shorten", "彼は魚を釣りに行った。", "彼は釣りに行った。"),
        ("shorten", "えーと、明日は行かないんです。", "明日は行きません。"),
        ("comma", "私は泣きながら走る子を見た。", "私は、泣きながら走る子を見た。"),
        ("subject", "はい、明日資料を送ります。", "はい、私たちは明日資料を送ります。"),
        ("object", "明日までに確認します。", "明日までにそれを確認します。"),
    ],
)
def test_proposes(proposals, origin, text, expected):
    assert expected in proposals(text, origin)


@pytest.mark.parametrize(
    ("origin", "text"),
    [
        ("glossary", "資料の確認をよろしくお願いします。"),  # the thanks that replace it take no object
        ("glossary", "クレーム処理を担当する。"),
        ("glossary", "`手のひらを返す` と入力する。"),
        ("synonym", "彼は手のひらをかえした。"),
        ("synonym", "「ドアー」と書いた。"),
        ("plain", "ご迷惑になります。"),
        ("plain", "私は本を読んでいる。"),
        ("plain", "棚においてある。"),
        ("plain", "申し訳ありません。"),
        ("split", "彼は「疲れたので、もう帰ります」と言った。"),
        ("split", "少し生意気だが真面目な新人を育てるのは楽しい。"),
        ("split", "この件について、明日説明します。"),
        ("split", "よく調べて、報告する必要がある。"),
        ("subject", "田中さんが資料を送ります。"),
        ("subject", "資料を送ってください。"),
        ("object", "資料を確認します。"),
    ],
)
def test_leaves_alone(proposals, origin, text):
    assert proposals(text, origin) == []


def test_a_definition_that_says_more_than_the_phrase_gives_no_headword(proposals):
    assert "彼は帰省しました。" not in proposals("彼は国に戻りました。", "headword")


def test_the_listener_is_the_first_choice_in_a_question(proposals):
    assert proposals("資料を読みましたか？", "subject")[0] == "あなたは資料を読みましたか？"
    assert proposals("資料を読みました。", "subject")[0] == "私は資料を読みました。"


@pytest.mark.parametrize(("japanese", "expected"), [("諦める", ["医者は諦めました。"]), ("無料配信する", [])])
def test_a_translated_gloss_must_say_what_the_gloss_says(proposals, japanese, expected):
    translator = Translator(ScriptedEngine(lambda text, source, target: japanese))
    assert list(set(proposals("医者は匙を投げました。", "gloss", translator=translator))) == expected


@pytest.mark.parametrize(
    ("back", "is_offered"),
    [
        ("彼は会合に行きました。", True),
        ("彼は会合に行きませんでした。", False),
        ("彼は会合に行きます。", False),
        ("彼は会合に行った。", False),
        ("彼は行きました。", False),
        ("彼は会合から行きました。", False),
    ],
)
def test_the_back_translation_is_offered_only_if_it_keeps_the_meaning(proposals, back, is_offered):
    assert proposals("彼は会議に行きました。", "back_translation", back_translation=back) == [back] * is_offered


def test_an_accepted_edit_returns_in_another_inflection(proposals):
    accepted = [("巻きで進めた", "急いだ"), ("", "私は"), ("よ", "")]
    assert proposals("今日は巻きで進めますよ。", "accepted", accepted=accepted) == ["今日は急ぎますよ。"]


def test_an_accepted_edit_may_span_a_comma(proposals):
    accepted = [("えーと、弊社は", "当社は")]
    assert proposals("えーと、弊社は休みです。", "accepted", accepted=accepted) == ["当社は休みです。"]


def test_a_chat_model_may_not_change_negation_tense_or_names(proposals):
    reply = "1. 田中さんは諦めました。\n2. 田中さんは諦めませんでした。\n3. 佐藤さんは諦めました。\nHope this helps!"
    assert proposals("田中さんは匙を投げました。", "chat", ask_chat=lambda *_: reply) == ["田中さんは諦めました。"]


def test_a_failing_chat_model_loses_nothing_else(proposals):
    def ask_chat(instruction, text):
        raise EngineError("quota", "The quota is spent.")

    assert proposals("彼は仕事に身を入れた。", "glossary", ask_chat=ask_chat) == ["彼は仕事に専念した。"]


@pytest.mark.parametrize("table", sorted(TABLES.glob("*/*.tsv")), ids=lambda path: path.name)
def test_an_expression_that_inflects_has_equivalents_that_do(table):
    rows = list(csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t"))
    pairs = [(row["expression"], plain) for row in rows for plain in row["plain"].split("/")]
    assert len({row["expression"] for row in rows}) == len(rows)
    mismatched = [new for old, new in pairs if kind_of(old) != "fixed" and kind_of(new) == "fixed"]
    assert [new for new in mismatched if not new.endswith(("な", "の"))] == []  # those stand before nouns only
