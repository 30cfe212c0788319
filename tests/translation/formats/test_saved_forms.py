import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from translation.errors import UserError
from translation.formats.documents import Replacement
from translation.formats.documents.table import TableDocument
from translation.formats.plain import TextForm, open_text, read_text
from translation.formats.tables import read_table
from translation.text.spans import Span

SPEECH = ['"It is late.', "Go home.", 'Now."', '"Yes," he said.']


def cells(text, name="a.tsv"):
    return [list(row.values()) for row in read_table(text.encode(), name, ["source"])]


def pasted(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


@pytest.mark.parametrize("lines", [SPEECH, SPEECH[:3], SPEECH[3:], SPEECH[:1], ['"Hello."'], ['"No, no."', "So, go."]])
@pytest.mark.parametrize("places", ["t.", ".t", ".tt"])
def test_plain_quotation_marks_are_text(lines, places):
    rows = [[line if place == "t" else "文" for place in places] for line in lines]
    assert cells(pasted([["source", "b", "c"][: len(places)], *rows])) == rows


@given(st.lists(st.lists(st.text('文a ,"\t\n', max_size=5).map("{}。".format), min_size=2, max_size=2), max_size=4))
def test_excels_quoting_is_still_read(rows):
    csv.writer(text := io.StringIO(), "excel-tab").writerows([["source", "b"], *rows])
    assert cells(text.getvalue()) == rows


def test_a_comma_that_excel_quoted_between_tabs_is_no_quotation():
    assert cells('source\tb\r\n文\t"So, go."\r\n') == [["文", "So, go."]]


def test_one_column_is_refused_only_if_its_lines_could_be_one_cell():
    assert cells(pasted([line] for line in ["source", *SPEECH])) == [[line] for line in SPEECH]
    assert cells('source\r\n"One\ncell"\r\n') == [["One\ncell"]]
    with pytest.raises(UserError, match="line 2: a quotation mark opens here and closes on a later line"):
        cells(pasted([line] for line in ["source", *SPEECH[:3]]))


def test_a_long_cell_is_read():
    assert cells(f"source,note\n文,{'a' * 140_000}\n", "a.csv") == [["文", "a" * 140_000]]


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("We open at nine.\n" * 120 + "That’s all.\n" + "We close at five.\n" * 80, "cp1252", "en"),
        ("That’s a café.", "cp1252", "en-GB"),
        ("en,ja\nThat’s all.,以上です。\n", "cp932", "en"),
        *(("Price: €20. We’ll pay.", "utf-8", language) for language in ("en", "ja")),
        *((text, "utf-8", "en") for text in ("é", "±5°", "½ × ¾", "猫")),
        *(("申請は終わり", encoding, "ja") for encoding in ("cp932", "euc_jp", "iso2022_jp", "utf-16", "utf-8-sig")),
    ],
    ids=lambda value: value[:12],
)
def test_the_encoding_is_the_one_that_fits_the_language(text, encoding, language):
    assert read_text(text.encode(encoding), "It", TextForm(language)) == text


def test_an_encoding_that_is_known_is_kept():
    assert read_text("That痴".encode("cp932"), "It", TextForm("en", "cp932")) == "That痴"


@pytest.mark.parametrize("sample_bytes", [100, 101, 102])
def test_a_long_file_with_cr_line_ends_is_read(sample_bytes):
    with open_text(io.BytesIO(("申請します。\r" * 20).encode()), "It", sample_bytes=sample_bytes) as text:
        assert list(text) == ["申請します。\r"] * 20


def exported(text, translation, language="en"):
    document = TableDocument(io.BytesIO(text.encode()), "a.tsv", ["source"])
    changes = [Replacement(each.place, Span(0, len(each.text)), [None, translation]) for each in document.passages()]
    document.write(out := io.BytesIO(), ["ja", language], lambda: iter(changes))
    return out.getvalue().decode()


@pytest.mark.parametrize("heading", ["英語", "English", "EN"])
@pytest.mark.parametrize("language", ["en", "en-GB"])
def test_an_empty_column_that_names_the_language_takes_its_translation(heading, language):
    assert exported(f"source\t{heading}\n猫\t\n", "Cat", language) == f"source\t{heading}\n猫\tCat\n"


def test_a_table_is_written_with_the_quoting_that_it_came_with():
    assert exported('source\n"猫"だ\n', 'A "cat"') == 'source\ten\n"猫"だ\tA "cat"\n'
    assert exported("source\n猫\n", 'A "cat"') == 'source\ten\n猫\t"A ""cat"""\n'


def test_utf_8_with_a_terminals_colour_codes_is_not_taken_for_iso_2022_jp():
    text = "\x1b[32m会議室を予約しました。\x1b[0m\n"
    assert read_text(text.encode(), "a.txt") == text
