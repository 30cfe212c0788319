"""The paper's measure and a scripted engine, so that every score is known."""

import re

import pytest

from detection.detector import Detector
from detection.inquiry import Unit
from detection.measures.base import Setting
from detection.measures.paper import PaperMeasure
from detection.rewrites.rewriter import Rewriter
from tests.scripted import ScriptedEngine
from translation.engines.translator import Translator
from translation.text.protected import Protector
from translation.text.spans import Span

LOST = "犬"


@pytest.fixture
def suggest(dictionary, classes):
    def run(texts, engine, terms=(), selection=None, **options):
        translator = Translator(engine, Protector(terms))
        detector = Detector(translator, PaperMeasure(Setting(classes, translator.protector)), threshold=0.5)
        analyses = list(detector.analyze([Unit(text) for text in texts]))
        for analysis in analyses:
            if analysis["verdict"] == "failed":
                analysis["flagged"] = [{"start": 0, "end": len(analysis["text"])}]
        return Rewriter(detector, translator, dictionary, classes, None, target="en", **options).suggest(
            analyses, selection
        )

    return run


def losing(pattern):
    """An engine that writes Japanese as code points, and brings back every text that does not match."""

    def translate(text, source, target):
        if source == "ja":
            return re.sub(r"[^ -~]", lambda match: f" u{ord(match[0]):05x} ", text)
        back = re.sub(r" ?u([0-9a-f]{5}) ?", lambda match: chr(int(match[1], 16)), text)
        return LOST if re.search(pattern, back) else back

    return ScriptedEngine(translate)


def test_a_failing_sentence_gets_the_rewrites_that_beat_it(suggest):
    text = "彼は仕事に身を入れた。"
    foreign, [suggestion] = suggest(["Hello.", text], losing("身を"))
    assert foreign == []
    assert (suggestion["text"], suggestion["origin"], suggestion["score"]) == ("彼は仕事に専念した。", "glossary", 1)
    assert (suggestion["start"], suggestion["end"], suggestion["replacement"]) == (5, 10, "専念した")
    assert suggestion["underlines"] == [0] and not suggestion["is_choice"]


def test_an_edit_that_leaves_the_translation_as_it_was_is_not_offered(suggest):
    def translate(text, source, target):
        return "He got in his work." if source == "ja" else "彼は仕事に専念した。"

    assert suggest(["彼は仕事に身を入れた。"], ScriptedEngine(translate)) == [[]]


def test_a_sentence_that_passes_gets_rewrites_that_pass_but_no_bare_comma(suggest):
    [suggestions] = suggest(["昨日の午後から彼は仕事に身を入れた。"], losing("^$"))
    assert "昨日の午後から彼は仕事に専念した。" in [each["text"] for each in suggestions]
    assert {(each["verdict"], each["origin"] == "comma") for each in suggestions} == {("passed", False)}


def test_a_selection_limits_what_changes(suggest):
    text = "弊社は今年から新しい仕事に身を入れました。"
    [suggestions] = suggest([text], losing("^$"), selection=Span(0, 2))
    assert [each["text"] for each in suggestions] == ["当社は今年から新しい仕事に身を入れました。"]


def test_a_chat_model_may_not_drop_an_honorific(suggest):
    reply = "価格を5%変えます。\n価格を5%上げさせていただきます。"
    [suggestions] = suggest(["価格を5%改定させていただきます。"], losing("改定"), ask_chat=lambda *_: reply)
    assert [each["text"] for each in suggestions if each["origin"] == "chat"] == ["価格を5%上げさせていただきます。"]


def test_a_sentence_gets_at_most_five_and_each_edit_rebuilds_its_sentence(suggest):
    text = "𠮷田さん、えーと、弊社は手が離せないので、ちょっと後ほどお電話させていただきますね。"
    [suggestions] = suggest([text], losing(text))
    assert len([each for each in suggestions if each["origin"] != "name"]) == 5
    for each in suggestions:
        assert text[: each["start"]] + each["replacement"] + text[each["end"] :] == each["text"]


def test_numbers_and_protected_terms_are_never_changed(suggest):
    text = "弊社は3日に匙を投げました。"
    reply = "弊社は4日に諦めました。\n当社は3日に諦めました。\n弊社は3日に断念しました。"
    [suggestions] = suggest([text], losing("匙"), terms=["弊社"], ask_chat=lambda *_: reply)
    assert [each["text"] for each in suggestions if each["origin"] == "chat"] == ["弊社は3日に断念しました。"]
    assert all("弊社は" in each["text"] and "3日" in each["text"] for each in suggestions)


def test_two_faults_are_mended_together(suggest):
    [suggestions] = suggest(["弊社は仕事に身を入れた。"], losing("弊社|身を"))
    assert {each["text"] for each in suggestions} & {"当社は仕事に専念した。", "私たちの会社は仕事に専念した。"}


def test_a_translation_that_loses_much_of_its_length_is_not_offered(suggest):
    text, short = "えーと、明日は行く。", "明日は行く。"

    def translate(sent, source, target):
        if source == "ja":
            return "Going." if sent == short else "Well, tomorrow is when I am going."
        return short if sent == "Going." else LOST

    assert suggest([text], ScriptedEngine(translate)) == [[]]
