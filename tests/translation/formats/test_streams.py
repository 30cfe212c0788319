import csv
import io
import json
import tempfile
import tracemalloc

import pytest
from openpyxl import load_workbook

from translation.formats import streams
from translation.formats.streams import Sheet, as_csv, as_json_lines, as_xlsx
from translation.formats.workbook import Workbook

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", " =1", "\n=1", "\u3000=1", "\t1", "\r1", "\0=1"]
TEXTS = [*FORMULAS, '①髙島～𠮷, "😀"\r\n<b>&amp;</b>', "a\x0bb\x1b[0m\uffff", "_x0041_", "a\u2028b\x85"]


def written(chunks):
    return io.BytesIO(b"".join(chunks))


def sheet():
    return Sheet("grades", ["text", "change", "missing", "yes"], [[text, -0.5, None, True] for text in TEXTS])


def test_csv_is_marked_as_utf_8_and_holds_no_formula():
    data = written(as_csv(sheet())).getvalue()
    assert data.startswith(b"\xef\xbb\xbftext,change,missing,yes\r\n")
    _, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert [row[0] for row in rows] == [
        *("'" + text.replace("\0", "␀") for text in FORMULAS),
        *(TEXTS[-4], "a␋b␛[0m\ufffd", *TEXTS[-2:]),
    ]
    assert {tuple(row[1:]) for row in rows} == {("-0.5", "", "1")}


def test_json_lines_keep_every_text_and_one_line_a_row():
    lines = written(as_json_lines(sheet())).getvalue().decode().splitlines()
    assert list(map(json.loads, lines)) == [
        {"text": text, "change": -0.5, "missing": None, "yes": True} for text in TEXTS
    ]


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers():
    file = written(as_xlsx([sheet()]))
    _, *rows = load_workbook(file)["grades"].rows
    assert {tuple(cell.value for cell in row[1:]) for row in rows} == {(-0.5, None, 1)}
    assert {row[0].data_type for row in rows} == {"s"}
    expected = [*FORMULAS[:-1], "␀=1", TEXTS[-4], "a␋b␛[0m\ufffd", *TEXTS[-2:]]
    assert [row[0] for row in Workbook(file, "").rows(0)][1:] == expected


@pytest.mark.parametrize(("rows", "heights"), [(0, [1]), (3, [4]), (7, [4, 4, 2])])
def test_rows_past_excels_limit_go_on_to_further_sheets(monkeypatch, rows, heights):
    monkeypatch.setattr(streams, "ROWS_A_SHEET", 4)
    *sheets, notes = load_workbook(
        written(as_xlsx([Sheet("n", ["n"], ([n] for n in range(rows))), Sheet("notes", ["😀" * 20_000], [])]))
    )
    assert [(each.title, each.max_row) for each in sheets] == list(zip(["n", "n 2", "n 3"], heights, strict=False))
    assert [value for each in sheets for (value,) in each.values if value != "n"] == list(range(rows))
    assert notes["A1"].value == "😀" * 16_383 + "…"


def test_rows_go_on_to_a_further_sheet_before_a_sheet_would_need_zip64(monkeypatch):
    monkeypatch.setattr(streams, "BYTES_A_SHEET", 1000)
    sheets = load_workbook(written(as_xlsx([Sheet("n", ["n"], ([n] for n in range(1200)))])))
    assert [(each.title, each.freeze_panes) for each in sheets] == [("n", "A2"), ("n 2", "A2"), ("n 3", "A2")]
    assert [value for each in sheets for (value,) in each.values if value != "n"] == list(range(1200))


def test_a_number_that_a_workbook_cannot_hold_is_missing():
    file = written(as_xlsx([Sheet("n", ["a", "b", "c"], [[float("nan"), float("inf"), 1e-20]])]))
    assert list(load_workbook(file)["n"].values)[1] == (None, None, 1e-20)


def test_a_workbook_that_fails_halfway_leaves_no_rows_on_disk(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(ZeroDivisionError):
        written(as_xlsx([Sheet("n", ["n"], ([1 / n] for n in (1, 0)))]))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("write", [as_csv, as_json_lines, lambda sheet: as_xlsx([sheet])])
def test_ten_times_the_rows_take_no_more_memory(write):
    def peak(rows):
        tracemalloc.start()
        for _ in write(Sheet("n", ["n", "text"], ([n, f"{n}番目の文です。" * 5] for n in range(rows)))):
            pass
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)  # imports
    assert peak(10_000) < 1.3 * peak(1000) + 200_000
