import io
import random
import subprocess
import sys
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from translation.errors import UserError
from translation.formats.cells import Uncalculated
from translation.formats.streams import Sheet, as_xlsx
from translation.formats.tables import read_table
from translation.formats.workbook import Workbook

HEADER = '<row><c t="inlineStr"><is><t>source</t></is></c></row>'
READ_UNDER_A_CAP = """
import resource, sys
from translation.errors import UserError
from translation.formats import tables, workbook
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 100_000_000,) * 2)
for name in sys.argv[1:]:
    try:
        print(sum(1 for table in tables.find_tables(open(name, "rb"), "It", bool) for _ in table.rows()), "rows")
    except UserError as error:
        print(error)
"""


def workbook(rows, strings=(), styles="", ballast=0):
    """Rows and strings are pieces of XML. Ballast is noise, to keep it from shrinking too well."""
    plain = ZipFile(io.BytesIO(b"".join(as_xlsx([Sheet("one", [], [])]))))
    parts = {name: [plain.read(name).decode()] for name in plain.namelist()}
    links = '<Relationship Id="strings" Type="x/sharedStrings" Target="/xl/sharedStrings.xml"/>'
    name = "xl/_rels/workbook.xml.rels"
    parts[name] = [parts[name][0].replace("</Relationships>", links + "</Relationships>")]
    parts["xl/worksheets/sheet1.xml"] = [f"<worksheet><sheetData>{HEADER}", *rows, "</sheetData></worksheet>"]
    parts["xl/sharedStrings.xml"] = ["<sst>", *strings, "</sst>"]
    parts["xl/styles.xml"] = [f"<styleSheet>{styles}</styleSheet>"]
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("ballast", random.Random(0).randbytes(ballast))
        for name, pieces in parts.items():
            with archive.open(name, "w") as part:
                part.writelines(piece.encode() for piece in pieces)
    return file.getvalue()


def shared(number):
    return f'<c t="s"><v>{number}</v></c>'


def sources(data):
    return [row["source"] for row in read_table(data, "book.xlsx", ["source"])]


def test_cells_as_japanese_excel_saves_them():
    strings = [
        '<si><t>申請</t><rPh sb="0" eb="2"><t>シンセイ</t></rPh><phoneticPr fontId="1"/></si>',
        "<si><r><rPr><b/></rPr><t>太</t></r><r><t>字_x000D_\n_x005F_x0041_</t></r></si>",
    ]
    cells = [shared(1), shared(0), '<c s="1"><v>45296</v></c>', '<c t="str"><f>A2</f><v>式</v></c>']
    styles = '<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="31"/></cellXfs>'
    found = sources(workbook([f"<row>{cell}</row>" for cell in cells], strings, styles))
    assert found == ["太字\r\n_x0041_", "申請", str(datetime(2024, 1, 5)), "式"]


def test_a_revised_workbook_keeps_no_copy_of_the_old_wording():
    strings = ["<si><t>極秘の計画</t><rPh><t>ゴクヒ</t></rPh></si>", "<si><t>残す</t></si>"]
    echo = '<c t="str"><f>A2&amp;"!"</f><v>極秘の計画!</v></c><c t="str"><f>A4</f><v>別</v></c>'
    file = io.BytesIO(workbook([f"<row>{shared(0)}{echo}</row>", f"<row>{shared(1)}</row>"], strings))
    with ZipFile(file, "a") as archive:
        archive.writestr("xl/charts/chart1.xml", "<chartSpace><cat><pt><v>極秘の計画</v></pt></cat></chartSpace>")
        archive.writestr("xl/pivotCache/pivotCacheDefinition1.xml", '<cache><s v="極秘の計画"/></cache>')
    Workbook(file, "").write(out := io.BytesIO(), {0: lambda row: {0: "計画"} if row == 2 else {}})
    everything = "".join(ZipFile(out).read(part).decode() for part in ZipFile(out).namelist())
    assert "極秘" not in everything and "ゴクヒ" not in everything and everything.count("計画") == 3
    assert list(Workbook(out, "").rows(0)) == [["source"], ["計画", "", "別"], ["残す"]]


def test_a_formula_that_was_never_calculated_is_told_from_one_that_gave_nothing():
    cells = '<c><f>B2</f><v/></c><c t="str"><f>B2</f></c><c t="str"><f>""</f><v/></c><c><v>1</v></c>'
    _, row = Workbook(io.BytesIO(workbook([f"<row>{cells}</row>"])), "").rows(0)
    assert [isinstance(cell, Uncalculated) for cell in row] == [True, True, False, False]


@pytest.mark.parametrize("row", [shared(1), shared(-1), "<c><v>abc</v></c>", "<c>", '</row><row r="9999999999">'])
def test_a_damaged_sheet_is_refused(row):
    with pytest.raises(UserError, match="not an xlsx"):
        sources(workbook([f"<row>{row}</row>"], ["<si><t>a</t></si>"]))


@pytest.mark.skipif(sys.platform != "linux", reason="The memory cap needs Linux.")
def test_whatever_a_workbook_unpacks_to_it_is_read_or_refused_within_100_mb(tmp_path):
    long_text = f"<si><t>{'a' * 1_000_000}</t></si>"
    declared = bytearray(workbook([]))
    size = declared.rindex(b"PK\x01\x02") + 24
    declared[size : size + 4] = (600_000_000).to_bytes(4, "little")
    outcomes = {
        "more than 500 MB": declared,
        "200 times its size": workbook([], [long_text] * 20),
        "1 rows": workbook([f"<row>{shared(149)}</row>"], [long_text] * 150, ballast=10**6),
        "a row or text of more than 2 MB": workbook(["<row>", "<c/>" * 2_000_000, "</row>"]),
        "too much text in row 2": workbook([f"<row>{shared(0) * 1000}</row>"], [long_text]),
        "too much text in one sheet": workbook([f"<row>{shared(0)}</row>"] * 600, [long_text]),
        "of more than 2 MB": workbook([], styles="<a/>" * 2_000_000),
    }
    for number, data in enumerate(outcomes.values()):
        (tmp_path / str(number)).write_bytes(data)
    command = [sys.executable, "-c", READ_UNDER_A_CAP, *sorted(tmp_path.iterdir())]
    answers = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    for outcome, answer in zip(outcomes, answers, strict=True):
        assert outcome in answer
