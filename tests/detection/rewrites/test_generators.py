import csv

import pytest

from detection.rewrites.phrasebook import TABLES
from detection.rewrites.register import keeps_register
from detection.syntax.inflection import kind_of
from translation.engines.base import EngineError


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
        ("glossary", "猫の手も借りたいほど忙しくて困ります。", "とても忙しくて困ります。"),
        ("jargon", "会議をリスケさせてください。", "会議の日程を変更させてください。"),
        ("jargon", "明日の件はリスケいたします。", "明日の件は日程変更いたします。"),
        ("jargon", "修正後にデグレが見つかりました。", "修正後に機能の後退が見つかりました。"),
        ("jargon", "稟議が通りませんでした。", "社内で承認されませんでした。"),
        ("jargon", "書類は3月5日必着です。", "書類は3月5日までに届く必要があります。"),
        ("jargon", "10日必着でお送りください。", "10日までに必ず届くようにお送りください。"),
        ("jargon", "高台に避難してください。", "高い場所に逃げてください。"),
        ("jargon", "写真は撮影不可です。", "写真は撮影はできません。"),
        ("plain", "資料をご送付いたします。", "資料をお送りいたします。"),
        ("plain", "こちらにご記入ください。", "こちらにお書きください。"),
        ("plain", "ご確認いただけますでしょうか。", "ご確認いただけますか。"),
        ("plain", "価格を5%改定させていただきます。", "価格を5%改定いたします。"),
        ("plain", "送っていただいてもいいですか？", "送っていただけますか？"),
        ("plain", "もう読んじゃった。", "もう読んでしまった。"),
        ("plain", "増資問題は解決した。", "増資の問題は解決した。"),
        ("plain", "あとでメール送るね。", "あとでメールを送るね。"),
        ("split", "雨が降ったので、試合は中止します。", "雨が降りました。ですから、試合は中止します。"),
        ("split", "質問があるのですが、今いいですか？", "質問があるのです。今いいですか？"),
        ("split", "わかりました、すぐ送ります。", "わかりました。すぐ送ります。"),
        ("shorten", "彼は魚を釣りに行った。", "彼は釣りに行った。"),
        ("shorten", "えーと、明日は行かないんです。", "明日は行きません。"),
        ("comma", "私は泣きながら走る子を見た。", "私は、泣きながら走る子を見た。"),
        ("order", "明日送りますよ、田中さん。", "田中さん、明日送りますよ。"),
        ("order", "来週私は大阪で発表します。", "私は来週大阪で発表します。"),
        ("name", "榎本さんに頼みます。", "Enomotoさんに頼みます。"),
        ("name", "佐藤と申します。", "Satoと申します。"),
    ],
)
def test_proposes(proposals, origin, text, expected):
    assert expected in proposals(text, origin)


@pytest.mark.parametrize(
    ("origin", "text"),
    [
        ("glossary", "資料の確認をよろしくお願いします。"),
        ("glossary", "よろしくお願いします。"),  # a request, for which a translator may give thanks
        ("glossary", "お疲れ様です。"),
        ("glossary", "お邪魔しました。"),
        ("glossary", "恐縮です。"),  # thanks or an apology, and only the writer knows which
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
        ("split", "昨日の注文の件ですが、型番が違っていました。"),
        ("jargon", "期末試験を受けた。"),
        ("jargon", "この会議を終了します。"),  # 終わる takes no object
        ("name", "モストウさん、ありがとうございました。"),
        ("name", "利永さんから聞きました。"),
        ("split", "子供が給食を吐いてしまって、熱もあるそうなんです。"),
        ("name", "佐藤製作所に頼みます。"),
        ("shorten", "どうして電話を取らないんですか？"),
    ],
)
def test_leaves_alone(proposals, origin, text):
    assert proposals(text, origin) == []


def test_a_definition_that_says_more_than_the_phrase_gives_no_headword(proposals):
    assert "彼は帰省しました。" not in proposals("彼は国に戻りました。", "headword")


def test_a_name_that_the_translation_has_needs_no_reading(proposals):
    assert proposals("佐藤さんに頼みます。", "name", translation="I will ask Satou.") == []
    assert proposals("佐藤さんに頼みます。", "name", translation="I will ask sugar.") == ["Satoさんに頼みます。"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("猫の手も借りたいほど忙しく、手が回りません。", "忙しいほど"),
        ("人手がなく、手が足りません。", "りり"),
        ("猫の手も借りたい忙しい時期です。", "忙しい忙しい"),
    ],
)
def test_a_seam_leaves_no_stutter(proposals, text, fault):
    assert [each for each in proposals(text, "glossary") if fault in each] == []


@pytest.mark.parametrize(
    ("old", "new", "is_kept"),
    [
        ("価格を5%改定させていただきます。", "価格を5%改定いたします。", True),
        ("価格を5%改定させていただきます。", "価格を5%改定します。", False),
        ("ご記入ください。", "お書きください。", True),
        ("ご記入ください。", "書いてください。", False),
        ("資料を拝見し、明日お電話いたします。", "資料を見て、明日お電話いたします。", False),
        ("明日行きます。", "明日行く。", False),
        ("明日行く。", "明日参る。", False),
    ],
)
def test_register(old, new, is_kept):
    assert keeps_register(old, new) == is_kept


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
