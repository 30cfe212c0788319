from concurrent.futures import ThreadPoolExecutor

import pytest

from detection.lexicon.dictionary import Dictionary, import_dictionary, write_dictionary
from translation.errors import UserError

OWN = "entry,definition\n赤伝,取り消しの伝票。\n赤黒伝票,取り消しの伝票\n棚卸しする,在庫を数えること\n空欄,\n"


@pytest.fixture
def own(tmp_path):
    assert import_dictionary(tmp_path, OWN.encode("cp932"), "own.csv") == 3
    return Dictionary(tmp_path)


@pytest.mark.parametrize(
    ("origin", "text", "expected"),
    [
        ("definition", "赤伝を送りました。", "取り消しの伝票を送りました。"),
        ("synonym", "赤伝を送りました。", "赤黒伝票を送りました。"),
        ("definition", "明日棚卸しします。", "明日在庫を数えます。"),
        ("headword", "昨日は在庫を数えました。", "昨日は棚卸ししました。"),
    ],
)
def test_an_imported_dictionary_gives_all_three_of_the_papers_rewrites(proposals, own, origin, text, expected):
    assert expected in proposals(text, origin, dictionary=own)


def test_an_import_replaces_the_last_and_changes_the_signature(own, tmp_path):
    import_dictionary(tmp_path, "entry\tdefinition\n青伝\t追加の伝票\n".encode(), "new.tsv")
    after = Dictionary(tmp_path)
    assert after.signature != own.signature
    assert after.own.senses("青伝") and not after.own.senses("赤伝")


@pytest.mark.parametrize("table", ["word,meaning\na,b\n", "entry,definition\n赤伝,\n"])
def test_a_table_with_nothing_to_import_is_refused_and_keeps_the_old(own, tmp_path, table):
    with pytest.raises(UserError, match=r"bad\.csv"):
        import_dictionary(tmp_path, table.encode(), "bad.csv")
    assert Dictionary(tmp_path).signature == own.signature


def test_an_empty_folder_indexes_the_synonym_groups_on_first_use(tmp_path):
    def senses(_):
        return Dictionary(tmp_path / "new").groups.senses("会議")

    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(senses, range(3))
    assert first and others == [first, first]


def test_another_archive_is_refused(tmp_path):
    (archive := tmp_path / "omw-1.4.zip").write_text("not an archive")
    with pytest.raises(UserError, match="Wordnet"):
        write_dictionary(tmp_path, archive)
