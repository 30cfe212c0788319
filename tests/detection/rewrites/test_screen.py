"""Rewrites with the built-in engine, the meaning measure and the screen."""

import pytest

from detection.detector import Detector
from detection.inquiry import Unit
from detection.measures.base import Setting
from detection.measures.meaning import MeaningMeasure
from detection.rewrites.rewriter import Rewriter
from detection.rewrites.screen import screen_for
from translation.engines.ctranslate import engine_in
from translation.engines.folders import BUILTIN_FOLDER
from translation.engines.translator import Translator
from translation.text.protected import Protector


@pytest.fixture(scope="module")
def suggest(dictionary, classes):
    translator = Translator(engine_in(BUILTIN_FOLDER, 0))
    detector = Detector(translator, MeaningMeasure(Setting(classes, translator.protector)), threshold=0.5)

    def run(text, **options):
        screen = screen_for("ja", "en", translator.protector)
        rewriter = Rewriter(detector, translator, dictionary, classes, None, screen=screen, **options)
        return rewriter.suggest(list(detector.analyze([Unit(text)])))[0]

    return run


def test_a_translation_that_leaves_something_out_is_doubted_more():
    text = "明日の朝、駅で資料を渡します。"
    whole, short = (text, "I will hand you the papers at the station tomorrow morning."), (text, "I will hand it over.")
    doubts = screen_for("ja", "en", Protector()).doubts([whole, short])
    assert doubts[whole].total < doubts[short].total


def test_other_languages_have_no_screen():
    assert screen_for("ja", "fr", Protector()) is None


def test_a_lost_name_is_kept_with_its_reading(suggest):
    top = suggest("榎本さんに資料を送ります。")[0]
    assert (top["text"], top["origin"], top["is_choice"]) == ("Enomotoさんに資料を送ります。", "name", True)
    assert "Enomoto" in top["translation"]


def test_jargon_gets_plain_words(suggest):
    assert "schedule" in suggest("明日の会議をリスケさせてください。")[0]["translation"]


@pytest.mark.parametrize("proposal", ["今は人手が足りりりませんですます。", "今は予算がありません。"])
def test_a_broken_or_unfaithful_proposal_is_screened_out(suggest, proposal):
    assert proposal not in [each["text"] for each in suggest("今は人手が足りません。", ask_chat=lambda *_: proposal)]
