import shutil
import tarfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from detection.languages import language_for
from detection.lexicon.classes import WordClasses
from detection.lexicon.english import install_english
from detection.syntax.english import PARSER_FOLDER
from tests.detection.english.conftest import write_wordnet_archive
from translation.errors import UserError
from translation.text.any_words import words_in


def test_the_wordnet_gives_classes_to_any_inflection(lexicon):
    classes = WordClasses.in_folder(lexicon, "en-GB")
    bought, purchases, cars = (classes.of(word.lexeme) for word in words_in("bought purchases cars", (), "en"))
    assert bought & purchases and not bought & cars
    assert WordClasses.in_folder(lexicon, "fr").signature == "none"


def test_a_tarball_is_installed_without_a_wordnet(lexicon, tmp_path):
    (nested := tmp_path / "source" / "models").mkdir(parents=True)
    with tarfile.open(nested / "en_core_web_sm-3.tar.gz", "w:gz", compresslevel=0) as package:
        package.add(lexicon / PARSER_FOLDER, "en_core_web_sm/en_core_web_sm-3")
    install_english(tmp_path / "lexicon", tmp_path / "source")
    assert language_for("en", tmp_path / "lexicon").has_parser
    assert [path.name for path in (tmp_path / "lexicon").iterdir()] == [PARSER_FOLDER]


def test_both_parts_are_downloaded(lexicon, tmp_path, monkeypatch):
    shutil.make_archive(tmp_path / "model", "zip", lexicon, PARSER_FOLDER)
    write_wordnet_archive(tmp_path / "wordnet.zip")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        for name, file in (("MODEL_URL", "model.zip"), ("WORDNET_URL", "wordnet.zip")):
            monkeypatch.setattr(f"detection.lexicon.english.{name}", f"http://127.0.0.1:{server.server_port}/{file}")
        try:
            install_english(tmp_path / "lexicon", None)
        finally:
            server.shutdown()
    assert language_for("en", tmp_path / "lexicon").has_parser
    assert "wordnet" in WordClasses.in_folder(tmp_path / "lexicon", "en").signature


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("notes.txt", "holds no en_core_web_sm"),
        ("en_core_web_sm-3.whl", "cannot be unpacked"),
        ("en_core_web_sm-3.tar.gz", "cannot be unpacked"),
        ("en_core_web_sm-3/config.cfg", "cannot load"),
    ],
)
def test_a_faulty_source_leaves_nothing_behind(tmp_path, file, message):
    (path := tmp_path / "source" / file).parent.mkdir(parents=True)
    path.write_text("broken")
    with pytest.raises(UserError, match=message):
        install_english(tmp_path / "lexicon", tmp_path / "source")
    assert not list((tmp_path / "lexicon").iterdir())


def test_english_works_although_its_wordnet_is_refused(lexicon, tmp_path):
    shutil.copytree(lexicon / PARSER_FOLDER, tmp_path / "source" / "en_core_web_sm-3")
    (tmp_path / "source" / "wordnet.zip").write_text("broken")
    with pytest.raises(UserError, match="Princeton WordNet"):
        install_english(tmp_path / "lexicon", tmp_path / "source")
    assert [path.name for path in (tmp_path / "lexicon").iterdir()] == [PARSER_FOLDER]
