import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.detector import Detector
from detection.differences import back_runs
from detection.inquiry import Unit
from detection.languages import JAPANESE, Language, language_for
from detection.lexicon.classes import WordClasses
from detection.measures.base import Setting
from detection.measures.paper import PaperMeasure
from tests.detection.meaning.support import meaning_measure
from tests.scripted import ScriptedEngine
from translation.engines.translator import Translator
from translation.text.protected import Protector

TEXT = "Our manager will send the report to the client."


def round_trip_engine(come_back):
    """Forward it gives each text a number in Japanese, and back it answers as told for the text behind that."""
    texts = {}

    def translate(text, source, target):
        if target != "ja":
            return come_back(texts[text])
        texts[name := f"ぶん{len(texts)}"] = text
        return name

    return ScriptedEngine(translate)


def analyze(language, engine, text):
    translator = Translator(engine)
    measure = PaperMeasure(Setting(WordClasses(), translator.protector, language))
    detector = Detector(translator, measure, threshold=0.5, target="ja", source=language)
    return next(detector.analyze([Unit(text)], with_table=True))


def underlined(analysis):
    return [analysis["text"][each["start"] : each["end"]] for each in analysis["flagged"]]


def test_a_language_has_a_parser_only_if_one_is_installed(tmp_path):
    assert language_for("ja", tmp_path) is JAPANESE
    assert [language_for(tag, tmp_path).has_parser for tag in ("ja", "en", "fr")] == [True, False, False]
    assert [language_for(tag, tmp_path).tag for tag in ("en-GB", "zh-Hant")] == ["en", "zh-Hant"]


@pytest.mark.parametrize(
    ("tag", "prose", "expected"),
    [
        ("en", "Please ask 田中 about it.", True),
        ("en", "Google Cloud Platformを使います。", False),
        ("en", "Je vous remercie pour le rapport.", False),
        ("en", "12:30 !", False),
        ("fr", "Je vous remercie.", True),
        ("ko", "Slack으로 연락드리겠습니다.", True),
        ("ko", "See you tomorrow.", False),
        ("zh-Hant", "明天見。", True),
        ("zh", "明日会議があります。", False),
        ("ka", "გამარჯობა", True),
    ],
)
def test_only_text_in_the_language_is_checked(tag, prose, expected):
    assert Language(tag).can_check(prose) is expected


def test_the_phrase_that_fails_is_underlined_and_the_table_is_in_sentence_order(english):
    analysis = analyze(english, round_trip_engine(lambda text: text.replace("the report", "a big noise")), TEXT)
    tree = analysis["table"]["tree"]
    assert underlined(analysis) == ["the report"]
    assert [(node["text"].strip(), node["head"]) for node in tree] == [
        ("Our manager", 1),
        ("will send", None),
        ("the report", 1),
        ("to the client.", 1),
    ]
    assert [part["text"] for part in analysis["parts"]] == ["Our manager will send to the client.", "the report"]
    for row in analysis["table"]["subtrees"]:
        assert row["text"] == "".join(tree[index]["text"] for index in row["phrases"]).strip()


SCRAPS = [*'.,?"( \n-😀𠮷\u200b', " we", " don’t", " send", " it", " to", " and", " Mr.", " 3", " http://a.b/c", " off"]


@settings(max_examples=40)
@given(st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join))
def test_any_text_gives_a_tree_with_heads_last(english, text):
    [tree] = english.parse([text], Protector())
    assert tree.text_of(tree.whole) == text.rstrip()
    assert tree.phrases[-1].head is None
    assert all(phrase.head > number for number, phrase in enumerate(tree.phrases[:-1]))


def test_a_language_with_no_parser_is_one_phrase():
    engine = round_trip_engine(lambda text: "Le chat dort.")
    analysis = analyze(Language("fr"), engine, "Nous enverrons le rapport demain.")
    assert (analysis["verdict"], underlined(analysis)) == ("failed", [analysis["text"]])
    assert len(engine.sent) == 2
    assert analyze(Language("fr"), round_trip_engine(str), "Le chat dort.")["verdict"] == "passed"
    assert analyze(Language("fr"), engine, "猫が寝ています。")["verdict"] == "unchecked"


def test_with_no_parser_the_blamed_words_are_underlined():
    french = Language("fr")
    translator = Translator(ScriptedEngine(lambda text, source, target: text.replace("15", "50").replace("Il", "On")))
    measure = meaning_measure("de", french)
    detector = Detector(translator, measure, threshold=0.5, target="de", source=french)
    [analysis] = detector.analyze([Unit("Il faut 15 chaises.")])
    assert underlined(analysis) == ["15"]


def test_text_left_untranslated_scores_nothing():
    assert analyze(Language("en"), ScriptedEngine(lambda text, *_: text), TEXT)["score"] == 0


def test_differences_ignore_inflection():
    assert ("bill", True) in back_runs("We sent the invoices.", "We send the bill.", Protector(), "en")
    analysis = analyze(Language("en"), round_trip_engine(lambda text: "We'll send the bill."), "We sent the invoices.")
    assert analysis["lost"] == [{"start": 12, "end": 20}]
