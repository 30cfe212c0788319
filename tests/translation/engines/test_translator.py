import re

import pytest

from tests.scripted import ScriptedEngine
from translation.engines.base import EngineError
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.translator import Translator
from translation.text.protected import Protector


def translate(engine, *texts):
    return [translation.text for translation in Translator(engine).translate(texts, "ja", "en")]


def test_no_string_is_sent_twice_and_each_is_counted_once():
    engine = ScriptedEngine(lambda text, *_: f"<{text}>")
    translator = Translator(engine)
    first = translator.translate(["猫", "犬", "猫"], "ja", "en")
    second = translator.translate(["犬", "鳥"], "ja", "en")
    assert engine.batches == [["猫", "犬"], ["鳥"]]
    assert [each.segments for each in first + second] == [1, 1, 0, 0, 1]


def test_an_engine_never_sees_a_protected_span_and_may_reorder_or_respace_its_mask():
    engine = ScriptedEngine(lambda *_: "Tell zq 2 z about ＺＱ１Ｚ.")
    assert translate(engine, "https://a.example/x を@bobに伝えて") == ["Tell @bob about https://a.example/x."]
    assert engine.sent == ["ZQ1Z をZQ2Zに伝えて"]


@pytest.mark.parametrize("damage", ["", r"\g<0> \g<0>"])
def test_spans_come_through_once_when_an_engine_drops_or_repeats_masks(damage):
    engine = ScriptedEngine(lambda text, *_: re.sub(r"ZQ\dZ|X\d", damage, text))
    assert translate(engine, "前{name}中#12後") == ["前 {name} 中 #12 後"]


def test_text_that_looks_like_a_mask_is_not_taken_for_one():
    assert translate(ScriptedEngine(lambda text, *_: text), "ZQ1Zと#7です") == ["ZQ1Zと#7です"]


def test_text_with_nothing_to_translate_is_not_sent():
    engine = ScriptedEngine(lambda *_: "invented")
    assert translate(engine, "", "https://a.example", "😀！") == ["", "https://a.example", "😀！"]
    assert engine.sent == []


def test_a_reply_of_the_wrong_length_is_a_fault():
    engine = ScriptedEngine(None)
    engine.translate = lambda *_: ["one"]
    with pytest.raises(EngineError, match="1 texts for 2"):
        translate(engine, "猫", "犬")


def test_a_real_engine_carries_every_span_there_and_back(engine_folder):
    text = '%1$sさん、<span class="n">{count}</span>件の折り返し君はhttps://city.example/taxにあります。😀'
    translator = Translator(CTranslateEngine(engine_folder), Protector(["折り返し君"]))
    [there] = translator.translate([text], "ja", "en")
    [back] = translator.translate([there.text], "en", "ja")
    for span in translator.protector.find(text):
        assert there.text.count(span.of(text)) == back.text.count(span.of(text)) == 1
