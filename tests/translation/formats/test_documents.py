import io
from functools import partial
from xml.etree.ElementTree import canonicalize
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.xml.constants import SHEET_MAIN_NS

from translation.errors import UserError
from translation.formats.documents import Replacement, open_document
from translation.text.message import find_sentences
from translation.text.protected import Protector
from translation.text.spans import Span

ENGLISH = {"猫です。": "A cat.", "犬です。": "A dog.", "題": "Title", "髙島①です。": "=1+1"}


def sentences(document):
    return [
        (passage.place, Span(passage.offset + found.span.start, passage.offset + found.span.end), found.text)
        for passage in document.passages()
        for found in find_sentences(passage.text, Protector())
    ]


def exported(data, name, languages, revised=(), column=""):
    document = open_document(io.BytesIO(data), name, "ja", column)
    found = sentences(document)

    def replacements():
        for place, span, text in found:
            texts = [dict(revised).get(text) if each == "ja" else ENGLISH.get(text, text) for each in languages]
            yield Replacement(place, span, texts)

    document.write(out := io.BytesIO(), languages, replacements)
    return out.getvalue()


@given(st.lists(st.sampled_from(["猫です。", "犬を", "\n", "\r\n", "> ", "- ", " ", "# ", "|", "😀", "a"]), min_size=1))
def test_a_text_with_no_revision_comes_back_byte_for_byte(pieces):
    data = "".join(pieces).encode("utf-8-sig")
    assert exported(data, "a.txt", ["ja"]) == data


def test_only_the_revised_sentence_of_wrapped_mail_changes():
    data = "> 猫を\r\n> 見ました。\r\n\r\n犬です。".encode("cp932")
    assert exported(data, "a.txt", ["ja"], {"犬です。": "狼です。"}) == data.replace(
        *(c.encode("cp932") for c in "犬狼")
    )


def test_text_that_the_old_encoding_cannot_hold_makes_it_utf_8():
    assert exported("犬です。".encode("cp932"), "a.txt", ["ja"], {"犬です。": "𠮷です。"}) == "𠮷です。".encode(
        "utf-8-sig"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(("name", "mark"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t")])
def test_a_table_gets_a_column_and_keeps_its_quotes_title_and_encoding(name, mark, encoding):
    before = '一覧\r\n\r\n"id",SOURCE,note\r\n"01","猫です。\n犬です。",=A1\r\n,,\r\n2,髙島①です。\r\n3,題,x'
    after = (
        '一覧\r\n\r\n"id",SOURCE,note,en\r\n"01","猫です。\n犬です。",=A1,"A cat.\nA dog."\r\n,,\r\n'
        "2,髙島①です。,,'=1+1\r\n3,'@表題,x,Title"
    )
    data, expected = (text.replace(",", mark).encode(encoding) for text in (before, after))
    assert exported(data, name, ["ja", "en"], {"題": "@表題"}) == expected


def test_an_empty_column_is_filled_but_a_persons_translations_are_never_written_over():
    assert exported("原文,EN\n題,\n".encode(), "a.csv", ["ja", "en"]).decode() == "原文,EN\n題,Title\n"
    kept = exported("文,en\n題,Mine\n".encode(), "a.csv", ["ja", "en"], column="文")
    assert kept.decode() == "文,en,en (2)\n題,Mine,Title\n"


def test_a_workbook_changes_only_in_its_cells_and_gets_no_formula():
    workbook = Workbook()
    workbook.active.append(["表紙"])
    for title in ("one", "two"):
        sheet = workbook.create_sheet(title)
        for row in (["一覧"], [], ["n", "Source", "double"], [1, "猫です。", "=A4*2"], [], [2, "髙島①です。"]):
            sheet.append(row)
        sheet["B4"].font = Font(bold=True)
        sheet.merge_cells("A1:C1")
    chart = BarChart()
    chart.add_data(Reference(sheet, 1, 4, 1, 6))
    sheet.add_chart(chart)
    workbook.save(file := io.BytesIO())

    out = io.BytesIO(exported(file.getvalue(), "a.xlsx", ["ja", "en"], {"猫です。": " 子猫です。"}))
    old, new = ZipFile(file), ZipFile(out)
    assert sorted(old.namelist()) == sorted(new.namelist())
    canonical = partial(canonicalize, exclude_tags=[f"{{{SHEET_MAIN_NS}}}dimension"])
    assert [part for part in old.namelist() if canonical(old.read(part)) != canonical(new.read(part))] == [
        f"xl/worksheets/sheet{number}.xml" for number in (2, 3)
    ]
    for sheet in load_workbook(out).worksheets[1:]:
        assert [cell.value for cell in sheet[4]] == [1, " 子猫です。", "=A4*2", "A cat."]
        assert (sheet["D3"].value, sheet["D6"].value, sheet["D6"].data_type) == ("en", "=1+1", "s")
        assert sheet["B4"].font.bold and str(sheet.merged_cells) == "A1:C1"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932"])
def test_a_file_larger_than_the_sample_that_tells_its_encoding(encoding):
    data = ("上の申請書を出します。\n" * 60_000).encode(encoding)
    passages = list(open_document(io.BytesIO(data), "a.txt", "ja").passages())
    assert "".join(passage.text for passage in passages) == data.decode(encoding)
    assert max(len(passage.text) for passage in passages) < 3000


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.exe", "猫", "not a kind of file"),
        ("a.csv", "id,文\n1,猫\n", "column named source or 原文"),
        ("a.csv", 'source\n猫\n"犬\n', "line 3: a quotation mark"),
        ("a.csv", "source\n猫\n犬\0です\n", "row 3: a NUL"),
        ("a.md", "猫\n犬\0\n", "line 2: a NUL"),
        ("a.txt", "猫\n```\n犬\n", "line 2: a block is opened"),
    ],
)
def test_a_broken_file_is_refused_with_its_place_and_cause(name, text, message):
    with pytest.raises(UserError, match=message):
        sentences(open_document(io.BytesIO(text.encode("utf-8-sig")), name, "ja"))
