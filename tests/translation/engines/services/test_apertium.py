import shutil
import subprocess

import pytest

from tests.translation.engines.services.support import failure
from translation.engines.services import SERVICES, ServiceSettings

needs_apertium = pytest.mark.skipif(
    not (shutil.which("apertium") and "eng-spa" in subprocess.check_output(["apertium", "-l"], text=True)),
    reason="needs the Debian packages apertium and apertium-eng-spa",
)


@pytest.fixture
def apertium():
    return SERVICES["apertium"](ServiceSettings())


@pytest.fixture
def install_mode(tmp_path, monkeypatch):
    monkeypatch.setenv("APERTIUM_DATADIR", str(tmp_path))
    (tmp_path / "modes").mkdir()
    return lambda pair, pipeline: (tmp_path / "modes" / f"{pair}.mode").write_text(f"{pipeline}\n")


@needs_apertium
def test_both_directions_and_a_variant(apertium):
    texts = ["The dog is big.", "", "the red car", "I see Zzyzx"]
    assert apertium.translate(texts, "en", "es") == ["El perro es grande.", "", "El coche rojo", "Veo Zzyzx"]
    assert apertium.translate(["El color"], "es", "en") == ["The colour"]
    assert apertium.translate(["El color"], "es", "en-US") == ["The color"]


@needs_apertium
def test_a_text_is_translated_the_same_whatever_comes_before_it(apertium):
    # A tagger that has met "a lot of" goes on to read "forced" as a participle.
    texts = ["a lot of", "The red", "car", "Hakuho forced Kiribayama out."]
    assert apertium.translate(texts, "en", "es") == apertium.translate(texts[::-1], "en", "es")[::-1]


@needs_apertium
def test_reserved_characters_and_line_breaks_come_through(apertium):
    texts = [*r"[]{}^$/\@<>~*#", "[].[]", "[[1]]", "$(1) `2`; 3", "魚😀", "1\n2\r\n3\t4"]
    assert apertium.translate(texts, "en", "es") == texts


@needs_apertium
def test_no_character_ends_a_text_early_and_paragraphs_stay_apart(apertium):
    texts = ["1\x002", "3\uffff4", "The red\n\ndog"]
    assert apertium.translate(texts, "en", "es") == ["1 2", "3 4", "El rojo\n\nPerro"]


@needs_apertium
def test_a_missing_pair_lists_those_installed(apertium):
    error = failure(apertium, source="ja", target="tlh")
    assert error.fault == "language"
    assert "eng-spa" in str(error)


@needs_apertium
def test_the_signature_follows_the_pairs_data(apertium, install_mode, tmp_path):
    signatures = set()
    for rules in (tmp_path / "old.bin", tmp_path / "new.bin"):
        rules.write_text(rules.name)
        install_mode("en-fr", f"lt-proc '{rules}'")
        signatures.add(apertium.signature("en", "fr"))
    assert len(signatures) == 2


@needs_apertium
def test_a_broken_pair_is_reported(apertium, install_mode, tmp_path):
    install_mode("eng-fra", f"lt-proc '{tmp_path}/absent.bin'")
    assert "lt-proc failed" in str(failure(apertium, source="en", target="fr"))


def test_a_machine_without_apertium_is_told_what_to_install(apertium, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    error = failure(apertium, source="en", target="es")
    assert error.fault == "missing"
    assert "apt install" in str(error)
