import os
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from detection.languages import language_for
from detection.lexicon.english import install_english
from tests.translation.encoder.conftest import encoder

__all__ = ["encoder"]

# Model-written, in the format of WordNet's data files.
WORDNET = {
    "noun": [
        "00000001 06 n 02 car 0 automobile 0 000 | a road vehicle",
        '00000002 10 n 01 altercation 0 000 | noisy quarrel; "an altercation in the street"',
    ],
    "verb": [
        "00000001 40 v 02 buy 0 purchase 0 000 | get for money",
        "00000002 30 v 01 improve 0 000 | to make better",
    ],
    "adj": [
        "00000001 00 a 01 angry 0 000 | feeling anger",
        "00000002 00 s 01 irate(p) 0 001 & 00000001 a 0000 | feeling or showing great anger",
    ],
    "adv": [],
}


def write_wordnet_archive(path):
    with ZipFile(path, "w") as files:
        for part, lines in WORDNET.items():
            files.writestr(f"wordnet/data.{part}", "\n".join(["  1 A licence.", *lines]))


@pytest.fixture(scope="session")
def pipeline_folder():
    if not (source := os.environ.get("TEST_ENGLISH")):
        pytest.skip("TEST_ENGLISH does not name a folder that holds spaCy's en_core_web_sm")
    return max(Path(source).rglob("config.cfg")).parent


@pytest.fixture(scope="session")
def lexicon(pipeline_folder, tmp_path_factory):
    source, lexicon = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("lexicon")
    shutil.copytree(pipeline_folder, source / "en_core_web_sm")
    write_wordnet_archive(source / "wordnet.zip")
    install_english(lexicon, source)
    return lexicon


@pytest.fixture(scope="session")
def english(lexicon):
    return language_for("en", lexicon)
