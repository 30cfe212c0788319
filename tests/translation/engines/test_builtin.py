"""What the engine that ships must hold to, whatever its wording."""

import pytest

from translation.engines.ctranslate import CTranslateEngine
from translation.engines.folders import BUILTIN_FOLDER
from translation.engines.translator import Translator


@pytest.fixture(scope="module")
def translate():
    translator = Translator(CTranslateEngine(BUILTIN_FOLDER))
    return lambda text, source, target: translator.translate([text], source, target)[0].text


def test_it_is_small_enough_to_ship():
    sizes = [path.stat().st_size for path in BUILTIN_FOLDER.rglob("*") if path.is_file()]
    assert sum(sizes) <= 100_000_000 and max(sizes) <= 50_000_000


@pytest.mark.parametrize(
    ("text", "source", "target", "kept"),
    [
        ("魚を", "ja", "en", ["fish"]),
        ("Kowalczykさんに8472個送りました。", "ja", "en", ["Kowalczyk", "8472"]),
        ("PROJ-142 は https://example.com/a にあります。", "ja", "en", ["PROJ-142", "https://example.com/a"]),
        ("Ms. Przybylski ordered 8472 boxes.", "en", "ja", ["Przybylski", "8472"]),
    ],
)
def test_fragments_names_numbers_and_protected_spans_come_through(translate, text, source, target, kept):
    translation = translate(text, source, target).replace(",", "").casefold()
    assert [each for each in kept if each.casefold() not in translation] == []


@pytest.mark.parametrize("text", ["あ" * 40, "はい、" * 20, "ぬるぽがっ"])
def test_it_does_not_loop(translate, text):
    assert len(translate(text, "ja", "en")) < 40 + 5 * len(text)
