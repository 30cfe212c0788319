from zipfile import ZipFile

import pytest

from detection.lexicon.classes import WordClasses
from detection.lexicon.dictionary import Dictionary, write_dictionary
from detection.lexicon.importers import WORDNET_MEMBER
from detection.rewrites.proposer import Proposer
from tests.detection.rewrites.support import original_of

WORDNET = """\
00000001-v	jpn:lemma	帰国+する
00000001-v	jpn:def	0	国に戻る
00000002-n	jpn:lemma	帰省
00000002-n	jpn:def	0	国に戻る人
00000003-n	jpn:lemma	期末試験
00000003-n	jpn:def	0	学期末に行われる試験
"""


@pytest.fixture(scope="session")
def dictionary(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lexicon")
    with ZipFile(archive := folder / "omw-1.4.zip", "w") as files:
        files.writestr(WORDNET_MEMBER, WORDNET)
    write_dictionary(folder, archive)
    return Dictionary(folder)


@pytest.fixture(scope="session")
def classes(tmp_path_factory):
    return WordClasses.in_folder(tmp_path_factory.mktemp("classes"))


@pytest.fixture
def proposals(dictionary, classes):
    """The sentences that the generators of one origin propose, before any engine judges them."""

    def propose(text, origin, *, dictionary=dictionary, accepted=(), ask_chat=None, **analysis):
        proposer = Proposer(dictionary, classes, is_english=False, accepted=accepted, ask_chat=ask_chat)
        original = original_of(text, **analysis)
        return [edit.applied_to(text) for edit in proposer.propose([original])[original] if edit.origin == origin]

    return propose
