import json
import shutil
from pathlib import Path

import pytest

from translation.engines.base import EngineError
from translation.engines.ctranslate import CTranslateEngine
from translation.engines.ctranslate_model import Decoding, Model
from translation.engines.folders import BUILTIN_FOLDER

BASELINE = Path(__file__).parents[4] / "shared" / "engine"
SENTENCE = "私は猫が好きです。"


@pytest.fixture(scope="module")
def engine():
    return CTranslateEngine(BUILTIN_FOLDER)


@pytest.fixture
def copy(tmp_path):
    return Path(shutil.copytree(BUILTIN_FOLDER / "ja-en", tmp_path / "ja-en"))


def test_each_text_gets_one_translation_in_order(engine):
    translations = engine.translate([SENTENCE, "", "犬", "  ", SENTENCE], "ja", "en")
    assert [text.lower() for text in translations] == ["i like cats.", "", "dog", "", "i like cats."]
    assert engine.translate([], "ja", "en") == []


def test_a_text_is_translated_sentence_by_sentence(engine):
    sentences = [SENTENCE, "明日は雨が降るでしょう。", "駅はどこですか。"]
    assert engine.translate(["".join(sentences)], "ja", "en") == [" ".join(engine.translate(sentences, "ja", "en"))]


def test_a_translation_does_not_depend_on_its_batch(engine):
    texts = [
        "魚を",
        "あ" * 30,
        SENTENCE,
        "来週の会議の資料を確認して、問題があれば金曜日までに担当者へ連絡してください。",
    ]
    assert engine.translate(texts, "ja", "en") == [engine.translate([text], "ja", "en")[0] for text in texts]


def test_a_text_longer_than_the_model_reaches_is_translated_to_its_end(engine):
    [translation] = engine.translate(["雨が降って、" * 200 + "猫が来た。"], "ja", "en")
    assert "cat" in translation[-60:]


def test_the_signature_follows_the_files_and_the_decoding(engine, copy):
    def signature():
        return CTranslateEngine(copy.parent).signature("ja", "en")

    (copy / "README.md").write_text("The card is no part of the model.")
    assert signature() == engine.signature("ja", "en") != engine.signature("en", "ja")
    assert Model(copy, 1, Decoding(second_try_beam=7)).digest != Model(copy, 1, Decoding()).digest
    shutil.copy(copy / "src.spm.model", copy / "tgt.spm.model")
    assert signature() != engine.signature("ja", "en")


def test_the_end_piece_is_added_when_the_model_does_not_add_it(engine, copy):
    config = json.loads((copy / "config.json").read_text())
    (copy / "config.json").write_text(json.dumps(config | {"add_source_eos": False}))
    texts = [SENTENCE, "魚を", "来週の会議の資料を確認してください。"]
    assert CTranslateEngine(copy.parent).translate(texts, "ja", "en") == engine.translate(texts, "ja", "en")


def test_a_missing_or_broken_model_is_named(copy):
    (copy / "model.bin").write_bytes((copy / "model.bin").read_bytes()[:1000])
    with pytest.raises(EngineError, match="cannot be loaded"):
        CTranslateEngine(copy.parent).translate([SENTENCE], "ja", "en")
    with pytest.raises(EngineError, match=r"no ja-fr/model\.bin"):
        CTranslateEngine(copy.parent).translate([SENTENCE], "ja", "fr")


@pytest.mark.skipif(not BASELINE.is_dir(), reason="the baseline engine is not beside the repository")
def test_a_model_from_elsewhere_works():
    assert "devoted himself" in CTranslateEngine(BASELINE).translate(["彼は仕事に専念した。"], "ja", "en")[0]
