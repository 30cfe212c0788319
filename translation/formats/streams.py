"""Writing tables of any length as CSV, JSON Lines and xlsx, in pieces that can be sent one by one."""

import csv
import io
import json
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, count, islice
from tempfile import TemporaryFile
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from translation.formats.cells import as_text, excel_escaped, visible

Cell = str | int | float | None  # None is missing, and a bool is 1 or 0
Chunks = Iterator[bytes]

ROWS_A_CHUNK = 500
ROWS_A_SHEET, CHARACTERS_A_CELL = 1_048_576, 32_767  # Excel's limits
BYTES_A_CHUNK = 65_536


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
    """Nothing is sent until the last row is written. Until then the rows wait on disk, and not in memory."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell import WriteOnlyCell

    def stored(cell: Cell) -> Any:
        if not isinstance(cell, str):
            return _number(cell)
        text = _fitted(excel_escaped(visible(cell)))
        if not text.startswith(("=", "#")):
            return text or None
        typed = WriteOnlyCell(worksheet, text)
        typed.data_type = "s"  # openpyxl took it for a formula or an error
        return typed

    book = Workbook(write_only=True)
    with TemporaryFile() as file:
        try:
            for title, rows in chain.from_iterable(map(_within_height, sheets)):
                worksheet = book.create_sheet(title)
                worksheet.freeze_panes = "A2"
                for row in rows:
                    worksheet.append([stored(cell) for cell in row])
        finally:
            book.save(file)  # even after a fault, since only this deletes openpyxl's temporary files
        file.seek(0)
        yield from iter(partial(file.read, BYTES_A_CHUNK), b"")


def as_zip(files: Iterable[tuple[str, Iterable[bytes]]]) -> Chunks:
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in files:
            with archive.open(name, "w", force_zip64=True) as file:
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
    """Rows that one sheet cannot hold go on to `title 2`, and so on, each under the header."""
    rest = iter(sheet.rows)
    for number in count(1):
        if not (first := list(islice(rest, 1))) and number > 1:
            return
        title = f"{sheet.title} {number}" if number > 1 else sheet.title
        yield title, islice(chain([sheet.header], first, rest), ROWS_A_SHEET)


def _fitted(text: str) -> str:
    """A text is cut at what a cell can hold, which Excel counts in UTF-16 units."""
    if len(text) > CHARACTERS_A_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * CHARACTERS_A_CELL:
        return units[: 2 * CHARACTERS_A_CELL - 2].decode("utf-16-le", "ignore") + "…"
    return text
