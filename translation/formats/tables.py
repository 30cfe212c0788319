"""CSV, TSV and xlsx tables, found by the names in their header."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import PurePath
from unicodedata import normalize
from zipfile import BadZipFile

from translation.errors import UserError
from translation.formats.plain import read_text

TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx"}
ROWS_ABOVE_HEADER = 20
ZIP_MAGIC = b"PK\x03\x04"

Row = dict[str, str]


def is_table(data: bytes, name: str, required: Sequence[str]) -> bool:
    """Whether the name, or failing that (a pipe, Excel's "Unicode text") a header, says that this is a table."""
    if PurePath(name).suffix.lower() in TABLE_SUFFIXES or data.startswith(ZIP_MAGIC):
        return True
    first_line = next(iter(read_text(data, name).lstrip().splitlines()), "")
    return any(_holds(_names(next(csv.reader([first_line[:1000]], delimiter=mark), [])), required) for mark in "\t,;")


def read_table(data: bytes, name: str, required: Sequence[str]) -> list[Row]:
    """The rows under the header that has every required column. Keys are case-folded; empty rows are left out."""
    readings = _sheets(data, name) if data.startswith(ZIP_MAGIC) else _delimited(read_text(data, name), name)
    for rows in readings:
        numbered = enumerate(rows, start=1)
        for _, cells in islice(numbered, ROWS_ABOVE_HEADER):
            if _holds(header := _names(cells), required):
                return _records(header, numbered, name, required)
    raise UserError(f"{name} needs a header row with the column{'s' * (len(required) > 1)} {', '.join(required)}.")


def _names(cells: Sequence[str]) -> list[str]:
    return [normalize("NFKC", cell).strip().casefold() for cell in cells]


def _holds(header: Sequence[str], required: Sequence[str]) -> bool:
    return all(column in header for column in required)


def _records(header: list[str], rows: Iterable[tuple[int, list[str]]], name: str, required: Sequence[str]) -> list[Row]:
    for column in required:
        if header.count(column) > 1:
            raise UserError(f"{name} has two columns named {column}. Rename one.")
    records = []
    for number, cells in rows:
        if any(cell.strip() for cell in cells[len(header) :]):
            raise UserError(f"{name}, row {number}: more cells than the header has. Quote text that holds a separator.")
        if any(cell.strip() for cell in cells) and _names(cells) != header:
            records.append(dict(zip(header, cells + [""] * len(header), strict=False)))
    return records


def _delimited(text: str, name: str) -> Iterator[Iterator[list[str]]]:
    # A one-column header fits every separator, so the file's name gets the first say.
    for mark in ",;\t" if name.lower().endswith(".csv") else "\t,;":
        yield _split(text, mark, name)


def _split(text: str, mark: str, name: str) -> Iterator[list[str]]:
    # The marker is swallowed only if a quotation mark was left open, which would otherwise eat rows silently.
    end_marker = "\uffff"
    reader = csv.reader(io.StringIO(f"{text}\n{end_marker}", newline=""), delimiter=mark, skipinitialspace=mark != "\t")
    row_start = 1
    try:
        for cells in reader:
            if cells == [end_marker]:
                return
            if cells and cells[-1].endswith(end_marker):
                raise UserError(f"{name}, line {row_start}: a quotation mark is opened and never closed.")
            row_start = reader.line_num + 1
            yield cells
    except csv.Error as error:
        raise UserError(f"{name}, line {row_start}: {error}.") from error


def _sheets(data: bytes, name: str) -> Iterator[Iterator[list[str]]]:
    from openpyxl import load_workbook  # slow to import

    try:
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except (BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise UserError(f"{name} is not an xlsx workbook that can be read.") from error
    for sheet in workbook.worksheets:
        sheet.reset_dimensions()  # some programs record a wrong size
        yield (["" if cell is None else str(cell) for cell in row] for row in sheet.iter_rows(values_only=True))
