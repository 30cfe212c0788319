import io

import pytest
from openpyxl import Workbook

from translation.errors import UserError
from translation.formats.tables import is_table, read_table

TEXT = "①髙島屋は、10～18時です。"


def sources(data, name="table.csv"):
    return [row["source"] for row in read_table(data, name, ["source"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(
    "layout",
    [
        "source\n{}\n",
        "id,Source \r\n1,{}\r\n,\r\n",
        "一覧\n\nid;SOURCE\n1;{}",
        'source\tnote\n"{}"\t"two\nlines"\n',
    ],
)
def test_a_table_as_people_save_it(layout, encoding):
    assert sources(layout.format(TEXT).encode(encoding)) == [TEXT]


def test_a_workbook_with_a_cover_sheet():
    workbook = Workbook()
    workbook.active.append(["表紙"])
    sheet = workbook.create_sheet()
    for row in (["一覧"], [], ["id", "Source"], [1, TEXT], [2, 2024]):
        sheet.append(row)
    workbook.save(file := io.BytesIO())
    assert sources(file.getvalue(), "The input") == [TEXT, "2024"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"text\nabc\n", "header row with the column source"),
        (b"source,Source\na,b\n", "two columns named source"),
        (b"source\na\nb,c\n", "row 3: more cells"),
        (b'source\na\n"b\nc\n', "line 3: a quotation mark"),
        (b"PK\x03\x04broken", "not an xlsx"),
    ],
)
def test_a_broken_table_is_refused_with_its_cause(data, message):
    with pytest.raises(UserError, match=message):
        sources(data)


def test_piped_input_is_a_table_only_if_it_starts_with_the_header():
    assert is_table("source\ttranslation\n猫\tcat\n".encode(), "The input", ["source"])
    assert not is_table("猫です。\nsource\n".encode(), "The input", ["source"])
