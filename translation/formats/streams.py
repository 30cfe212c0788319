"""Writing tables of any length as CSV, JSON Lines and xlsx, in pieces that can be sent one by one."""

import csv
import io
import json
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from math import isfinite
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from translation.formats.cells import as_text, excel_escaped, visible
from translation.formats.tmx.segments import escape

Cell = str | int | float | None  # None is missing, and a bool is 1 or 0
Chunks = Iterator[bytes]

ROWS_A_CHUNK = 500
ROWS_A_SHEET, CHARACTERS_A_CELL = 1_048_576, 32_767  # Excel's limits
BYTES_A_SHEET = 1_800_000_000  # a part past 2 GiB needs Zip64, which not every spreadsheet reads
_SHEETS = "xl/worksheets/"
_SHEET_START = (
    b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetViews>'
    b'<sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    b"</sheetView></sheetViews><sheetData>"
)


class Sheet(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def as_csv(sheet: Sheet) -> Chunks:
    """The file starts with a byte order mark, or Japanese Excel would read it as Shift JIS."""
    yield BOM_UTF8
    for rows in _batches(chain([sheet.header], sheet.rows)):
        text = io.StringIO()
        csv.writer(text).writerows(
            [as_text(cell) if isinstance(cell, str) else _number(cell) for cell in row] for row in rows
        )
        yield visible(text.getvalue()).encode()


def as_json_lines(sheet: Sheet) -> Chunks:
    """This is the one format that keeps every text exactly."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for rows in _batches(sheet.rows):
        text = "".join(encode(dict(zip(sheet.header, row, strict=True))) + "\n" for row in rows)
        for line_end in "\x85\u2028\u2029":  # some readers split at these too
            text = text.replace(line_end, json.dumps(line_end)[1:-1])
        yield text.encode(errors="backslashreplace")


def as_xlsx(sheets: Iterable[Sheet]) -> Chunks:
    """Rows that one sheet cannot hold go on to `title 2`, and so on, each under the header.

    openpyxl makes the workbook around the sheets. Their rows are written here, since it takes many times as long over
    them, and so does XlsxWriter, and neither sends anything until the last.
    """
    from openpyxl import Workbook  # slow to import

    def parts() -> Iterator[tuple[str, Iterable[bytes]]]:
        book = Workbook(write_only=True)
        for title, rows in chain.from_iterable(map(_within_height, sheets)):
            book.create_sheet(title)
            yield f"{_SHEETS}sheet{len(book.worksheets)}.xml", _worksheet(rows)
        book.save(file := io.BytesIO())
        with ZipFile(file) as empty:
            yield from ((name, [empty.read(name)]) for name in empty.namelist() if not name.startswith(_SHEETS))

    return as_zip(parts(), may_be_huge=False)


def as_zip(files: Iterable[tuple[str, Iterable[bytes]]], *, may_be_huge: bool = True) -> Chunks:
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in files:
            with archive.open(name, "w", force_zip64=may_be_huge) as file:
                for chunk in chunks:
                    file.write(chunk)
                    yield from pipe.drain()
    yield from pipe.drain()


class _Pipe(io.RawIOBase):
    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, data: Any) -> int:
        self._written.append(bytes(data))
        return len(data)

    def drain(self) -> list[bytes]:
        written, self._written = self._written, []
        return [b"".join(written)] if any(written) else []


def _batches(rows: Iterable[Sequence[Cell]]) -> Iterator[list[Sequence[Cell]]]:
    rest = iter(rows)
    return iter(lambda: list(islice(rest, ROWS_A_CHUNK)), [])


def _number(cell: float | None) -> float | None:
    return int(cell) if isinstance(cell, bool) else cell


def _within_height(sheet: Sheet) -> Iterator[tuple[str, Iterable[Sequence[Cell]]]]:
    """Yield a title and some rows, for as long as any have not been taken."""
    rest = iter(sheet.rows)
    for number in count(1):
        if not (first := list(islice(rest, 1))) and number > 1:
            return
        title = f"{sheet.title} {number}" if number > 1 else sheet.title
        yield title, islice(chain([sheet.header], first, rest), ROWS_A_SHEET)


def _worksheet(rows: Iterable[Sequence[Cell]]) -> Chunks:
    yield _SHEET_START
    numbers, size = count(1), 0
    for batch in _batches(rows):
        xml = "".join([f'<row r="{next(numbers)}">{"".join(map(_cell, row))}</row>' for row in batch])
        yield (chunk := visible(xml).encode())
        if (size := size + len(chunk)) > BYTES_A_SHEET:
            break
    yield b"</sheetData></worksheet>"


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):  # an inline string is text, whatever it starts with
        text = escape(_fitted(excel_escaped(cell)))
        return f'<c t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>' if text else "<c/>"
    return "<c/>" if cell is None or not isfinite(cell) else f"<c><v>{_number(cell)}</v></c>"


def _fitted(text: str) -> str:
    """A text is cut at what a cell can hold, which Excel counts in UTF-16 units."""
    if len(text) > CHARACTERS_A_CELL // 2 and len(units := visible(text).encode("utf-16-le")) > 2 * CHARACTERS_A_CELL:
        return units[: 2 * CHARACTERS_A_CELL - 2].decode("utf-16-le", "ignore") + "…"
    return text
