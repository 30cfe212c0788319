from zipfile import ZipFile

import pytest

from detection.lexicon.classes import BUNRUI_INDEX, WORDNET_INDEX, WordClasses
from detection.lexicon.importers import WORDNET_MEMBER, read_bunrui, read_wordnet
from detection.lexicon.index import write_index
from translation.errors import UserError
from translation.text.words import Analysable, words


def agree(classes, one, other):
    first, second = (classes.of(words(Analysable.of(word))[0].lexeme) for word in (one, other))
    return bool(first & second)


def bunrui_row(code, headword):
    return f"1,1,A,体,a,b,c,{code},1,1,1,{headword},{headword},よみ,みよ\r\n"


def test_wordnet_classes_reach_inflected_words_and_change_the_signature(tmp_path):
    with ZipFile(archive := tmp_path / "omw-1.4.zip", "w") as files:
        files.writestr(WORDNET_MEMBER, "00000001-v\tjpn:lemma\t走る\n00000001-v\tjpn:lemma\t勉強+する\n")
    before = WordClasses.in_folder(tmp_path)
    write_index(tmp_path / WORDNET_INDEX, read_wordnet(archive))
    after = WordClasses.in_folder(tmp_path)
    assert agree(after, "走った", "勉強") and not agree(before, "走った", "勉強")
    assert before.signature != after.signature


def test_an_imported_bunrui_goihyou_replaces_the_open_thesauri(tmp_path):
    rows = [("1.5500", "犬"), ("1.5500", "＊"), ("1.55", "猫"), ("1.5502", "鳥")]
    entries = read_bunrui("".join(bunrui_row(*row) for row in rows).encode("cp932"), "bunruidb.txt")
    assert write_index(tmp_path / BUNRUI_INDEX, entries) == 3
    classes = WordClasses.in_folder(tmp_path)
    assert agree(classes, "犬", "猫")
    assert not agree(classes, "犬", "鳥") and not agree(classes, "会議", "会合")


def test_other_files_are_refused(tmp_path):
    (other := tmp_path / "other.zip").write_text("a,b")
    with pytest.raises(UserError, match="not the Open Multilingual Wordnet"):
        read_wordnet(other)
    with pytest.raises(UserError, match="not Bunrui Goihyou"):
        read_bunrui(b"a,b", "other.csv")


def test_the_real_wordnet(shared):
    assert len({lemma for lemma, _ in read_wordnet(shared / "data/lexicon/omw-1.4.zip")}) > 85_000
