import pytest

from translation.errors import UserError
from translation.metrics.material import read_material

JAPANESE, CHINESE = "ファイルを保存します。", "请保存这个文件。"
FRENCH, ENGLISH = "Il est dans la liste et vous le voyez.", "Save the file."


def systems(*rows, columns=(), language="fr"):
    return read_material(("\n".join(rows).encode(), "set.csv"), language, columns, []).systems


def test_ids_remarks_and_numbers_are_no_systems():
    rows = ["id,source,Remarks,reference,BLEU,Ours,Empty", "s1,one,check,un,0.3,une,", "s2,two,fine,deux,0.4,de,"]
    assert systems(*rows) == {"Ours": ["une", "de"]}


def test_a_table_is_read_as_excel_saves_it_in_either_language():
    western = "source,reference,A\nC’est ça.,That’s it.,It’s so.".encode("cp1252")
    found = read_material((western, "set.csv"), "en", ["A"], [("That’s all.".encode("cp1252"), "B")])
    assert (found.references, found.systems) == (["That’s it."], {"A": ["It’s so."], "B": ["That’s all."]})
    japanese = "番号,原文,参照訳,A\n1,保存します。,Save it.,Keep it.".encode("cp932")
    assert read_material((japanese, "set.csv"), "en", [], []) == (["保存します。"], ["Save it."], {"A": ["Keep it."]})


def test_a_column_that_may_not_be_a_system_is_asked_about():
    rows = ["source,reference,genre,Ours", "one,un,news,une", "two,deux,news,de"]
    with pytest.raises(UserError, match=r"may not be translations: genre\. Name the systems, from: genre, Ours"):
        systems(*rows)
    assert list(systems(*rows, columns=["ours", "genre"])) == ["Ours", "genre"]


def test_a_table_may_have_a_row_for_each_translation():
    rows = ["source,reference,system,translation", "one,un,A,une", "one,un,B,on", "two,deux,B,de", "two,deux,A,du"]
    assert systems(*rows) == {"A": ["une", "du"], "B": ["on", "de"]}
    with pytest.raises(UserError, match="row 4 has no translation by A"):
        systems(*rows[:-1])


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        (JAPANESE, ["ja", "JA_jp"], ["en", "jp", "jpn", "zh"]),
        (CHINESE, ["zh-Hans"], ["ja", "cn", "en"]),
        (FRENCH, ["fr-CA"], ["en", "ja"]),
        (ENGLISH, ["en", "und"], ["ja", "zh", "ru"]),
    ],
)
def test_references_must_be_in_the_language_that_is_named(reference, right, wrong):
    rows = ["source,reference,translation", f"a,<b>{reference}</b>,b", "b,OK,OK", "c,2024,2024"]
    for language in right:
        assert systems(*rows, language=language)
    for language in wrong:
        with pytest.raises(UserError, match="The references are"):
            systems(*rows, language=language)
