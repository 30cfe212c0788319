import json
import re
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

from translation.engines.base import EngineError
from translation.engines.ctranslate import CTranslateEngine, engine_in
from translation.engines.ctranslate_model import share_cores
from translation.engines.decoding import Decoding, loops
from translation.engines.folders import BUILTIN_FOLDER
from translation.engines.translator import Translator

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
    assert signature() != CTranslateEngine(copy.parent, decoding=Decoding(beam=7)).signature("ja", "en")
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


def test_a_signature_loads_no_model_and_a_folder_has_one_engine_until_its_files_change(copy):
    engine = engine_in(copy.parent)
    assert engine is engine_in(copy.parent)
    (copy / "model.bin").write_bytes(b"no model")
    assert engine is not engine_in(copy.parent)
    assert engine_in(copy.parent).signature("ja", "en").startswith("ct2-")


def test_what_the_source_says_twice_may_be_said_twice(engine):
    [translation] = engine.translate(["会議は午前10時に始まり、研修は午前10時に終わります。"], "ja", "en")
    assert translation.count("10") == 2 and translation.count("a.m") != 1 and "p.m" not in translation


@pytest.mark.parametrize(
    ("source", "translation", "is_loop"),
    [
        ("a b c d e", "the of the of the of", True),
        ("a b c d e", "no no no", True),
        ("a b c d e", "I am from Kobe I am from Kobe", True),
        ("a b c d e", "for the first time he won for the first time", False),
        ("a b c a b d", "at 10 a m and at 10 a m", False),
        ("a a a", "no no no", False),
        ("a b c", "1 0 0 0 0 yen", False),
    ],
)
def test_a_loop_is_a_repeat_that_the_source_lacks(source, translation, is_loop):
    assert loops(source.split(), translation.split()) == is_loop


def test_a_large_model_gives_a_lone_sentence_every_core():
    assert share_cores(8, 405_000_000) == (1, 8)
    assert share_cores(8, (BUILTIN_FOLDER / "ja-en" / "model.bin").stat().st_size) == (8, 1)


@pytest.fixture(scope="module")
def foreign(tmp_path_factory):
    """A model as quickmt lays it out: a plain configuration, and no piece for a mask."""
    folder = tmp_path_factory.mktemp("foreign") / "ja-en"
    folder.mkdir()
    ours = BUILTIN_FOLDER / "ja-en"
    (folder / "model.bin").symlink_to(ours / "model.bin")
    for name in ("src.spm.model", "tgt.spm.model", "source_vocabulary.json", "target_vocabulary.json"):
        (folder / name).write_bytes(re.sub(rb"ZQ(\d)Z", rb"~~\1~", (ours / name).read_bytes()))
    marks = {"bos_token": "<s>", "eos_token": "</s>", "unk_token": "<unk>"}
    config = marks | {
        "add_source_bos": True,
        "add_source_eos": False,
        "decoder_start_token": "<s>",
        "layer_norm_epsilon": 1e-12,
    }
    (folder / "config.json").write_text(json.dumps(config))
    return CTranslateEngine(folder.parent)


def test_a_model_from_elsewhere_translates_with_a_beam(foreign, monkeypatch):
    model = foreign.model("ja", "en")
    monkeypatch.setattr(model, "translator", Mock(wraps=model.translator))
    assert "cats" in foreign.translate([SENTENCE], "ja", "en")[0]
    assert model.translator.translate_batch.call_args.kwargs["beam_size"] > 1


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (
            "Przybylskiさんに84720913個、Wrzesniewskiさんに5093817個送りました。",
            "Przybylski 84720913 Wrzesniewski 5093817",
        ),
        ("𠮷田さんは1億2000万円を払いました。", "𠮷田 120"),
        ("資料は https://example.com/a にあります。", "https://example.com/a"),
    ],
)
def test_a_model_from_elsewhere_carries_names_and_numbers(foreign, text, kept):
    [translation] = Translator(foreign).translate([text], "ja", "en")
    assert [each for each in kept.split() if each not in translation.text.replace(",", "")] == []
    assert "ZQ" not in translation.text
