"""What can be computed comes out right, whichever engine translates the rest."""

import pytest

from tests.scripted import ScriptedEngine
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.translator import Translator


def translate(engine, text, source="ja", target="en"):
    return Translator(engine).translate([text], source, target)[0].text


@pytest.fixture(scope="module")
def builtin(engine_folder):
    return CTranslateEngine(engine_folder)


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("携帯：090-1234-5678", ["090-1234-5678"]),
        ("3月15日（金）", ["March 15", "Friday"]),
        ("昭和５８年６月２８日", ["June 28", "1983"]),
        ("令和元年5月1日", ["May 1", "2019"]),
        ("一億二千三百四十五万六千七百八十九円", ["123,456,789 yen"]),
        ("住民票は1通300円です。", ["300 yen a copy"]),
        ("<@U012AB3CD> さん、<!here> 資料です :bow:", ["<@U012AB3CD>", "<!here>", " :bow:"]),
        ("<https://example.com/a|設計書>を見てください。", ["<https://example.com/a|設計書>"]),
    ],
)
def test_the_built_in_engine_gets_it_right(builtin, text, kept):
    translation = translate(builtin, text)
    assert [each for each in kept if each not in translation] == []


@pytest.mark.parametrize(
    ("text", "source", "target", "expected"),
    [
        *(
            (f"計{amount}", "ja", "en", f"計{expected}")
            for amount, expected in [
                ("3万", "30,000"),
                ("1億2000万", "120 million"),
                ("２万５千", "25,000"),
                ("3千万", "30 million"),
                ("120百万", "120 million"),
                ("123万4567", "1,234,567"),
                ("1.5兆", "1.5 trillion"),
                ("一泊八千円", "8,000 yen a night"),
                ("1個¥300", "300 yen each"),
            ]
        ),
        ("計300万円", "ja", "fr", "計3,000,000円"),
        ("計300万円", "ja", "zh-Hans", "計300万円"),
        ("sum 1.25 billion, three million", "en", "ja", "sum 12億5000万, 300万"),
        ("sum $3M, 1.5bn, 30k, $2-3M", "en-GB", "ja", "sum $300万, 15億, 3万, $200万-300万"),
        ("3M sells 4K screens 3m wide to millions", "en", "ja", "3M sells 4K screens 3m wide to millions"),
        ("在留（ざいりゅう）カード", "ja", "fr", "在留カード"),
        ("@aki さん、確認", "ja", "en", "@aki、確認"),
    ],
)
def test_any_engine_is_spared_the_arithmetic(text, source, target, expected):
    assert translate(ScriptedEngine(lambda text, *_: text), text, source, target) == expected


def test_a_date_is_computed_only_when_the_engine_gets_it_wrong():
    replies = {
        "3月5日(金曜日)に来て": "Come on May 3 (in gold)",
        "ZQ1Z(ZQ2Z)に来て": "Come in ZQ1Z (ZQ2Z)",
        "3月5日と7日に来て": "Come on the 5th of March and the 7th",
    }
    engine = ScriptedEngine(lambda text, *_: replies[text])
    assert translate(engine, "3月5日（金）に来て") == "Come on March 5 (Friday)"
    assert translate(engine, "3月5日と7日に来て") == "Come on the 5th of March and the 7th"
    assert engine.sent == list(replies)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**明日**来て", "Come **tomorrow**."),
        ("**必ず**来て", "**Be sure to come.**"),
        ("~必ず~ 来て", "~Without fail~ Come."),
    ],
)
def test_emphasis_is_kept_from_the_engine_and_put_back(text, expected):
    replies = {"明日": "Tomorrow", "必ず": "Without fail", "来て": "Come.", "明日来て": "Come tomorrow."}
    assert translate(ScriptedEngine(lambda text, *_: replies.get(text, "Be sure to come.")), text) == expected


def test_an_addressee_and_an_emoji_between_sentences_are_no_part_of_either():
    engine = ScriptedEngine(lambda text, *_: f"[{text}]")
    assert translate(engine, "<!here> 了解です:pray:明日@akiに聞く") == "<!here> [了解です] :pray: [明日@akiに聞く]"
    assert translate(engine, "@aki が:beer:を買う") == "[@aki が:beer:を買う]"


@pytest.mark.parametrize(
    ("text", "translation"),
    [
        ("Ask Thu about the Sun.", "太陽のことはトゥーに。"),
        ("It is Black Friday.", "ブラックフライデーです。"),
        ("In March 5 people came.", "3月に5人来た。"),
    ],
)
def test_what_only_looks_like_a_date_is_not_made_one(text, translation):
    engine = ScriptedEngine(lambda *_: translation)
    assert translate(engine, text, "en", "ja") == translation
    assert engine.sent == [text]
