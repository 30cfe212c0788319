"""CSV, TSV and xlsx tables, found by the names in their header."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import PurePath
from typing import IO, TYPE_CHECKING
from unicodedata import normalize

from translation.errors import UserError, gettext
from translation.formats.cells import Uncalculated
from translation.formats.delimited import read_records, separators_for
from translation.formats.plain import UNKNOWN_FORM, TextForm, open_text, read_text
from translation.formats.quoting import EXCEL, quoting_of

if TYPE_CHECKING:
    from translation.formats.workbook import Workbook

TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx"}
ROWS_ABOVE_HEADER = 20
ZIP_MAGIC = b"PK\x03\x04"

Row = dict[str, str]
Cells = Callable[[], Iterator[list[str]]]


@dataclass(frozen=True)
class Table:
    """A file of delimited text, or one sheet of a workbook. Each pass over it reads the file again."""

    name: str
    header: list[str]  # case-folded
    header_row: int
    cells: Cells
    separator: str = ""
    form: TextForm = UNKNOWN_FORM  # as it was found, if this is delimited text
    workbook: "Workbook | None" = None
    sheet: int = 0

    def rows(self, needed: Sequence[int] = ()) -> Iterator[tuple[int, list[str]]]:
        """Yield the rows under the header, with their numbers, and at least as wide as it. Empty ones are left out.

        A formula that was saved without its value is refused in the `needed` columns, and is empty in the others.
        """
        width = len(self.header)
        for number, cells in islice(enumerate(self.cells(), start=1), self.header_row, None):
            if self.separator and any(cell.strip() for cell in cells[width:]):
                raise UserError(
                    gettext("%(name)s, row %(row)s: more cells than the header has. Quote text that holds a separator.")
                    % {"name": self.name, "row": number}
                )
            for column in needed if self.workbook else ():
                if column < len(cells) and isinstance(cells[column], Uncalculated):
                    raise UserError(
                        gettext(
                            "%(name)s, row %(row)s: the formula under %(column)s was saved without its value. Open"
                            " the file in a spreadsheet, and save it again."
                        )
                        % {"name": self.name, "row": number, "column": self.header[column]}
                    )
            if any(cell.strip() for cell in cells) and column_names(cells) != self.header:
                yield number, cells + [""] * (width - len(cells))

    def column(self, name: str) -> int:
        if self.header.count(name) > 1:
            raise UserError(
                gettext("%(name)s has two columns named %(column)s. Rename one.") % {"name": self.name, "column": name}
            )
        return self.header.index(name)


def is_table(data: bytes, name: str, required: Sequence[str], form: TextForm = UNKNOWN_FORM) -> bool:
    """Tell a table by its name or, failing that (a pipe, Excel's "Unicode text"), by its header."""
    if PurePath(name).suffix.lower() in TABLE_SUFFIXES or data.startswith(ZIP_MAGIC):
        return True
    first_line = next(iter(read_text(data, name, form).lstrip().splitlines()), "")
    headers = (column_names(next(csv.reader([first_line[:1000]], delimiter=mark), [])) for mark in "\t,;")
    return any(set(required) <= set(header) for header in headers)


def read_table(
    data: bytes, name: str, required: Sequence[str], form: TextForm = UNKNOWN_FORM, optional: Sequence[str] = ()
) -> list[Row]:
    """Return the rows under the header that has every required column. Keys are case-folded."""
    tables = find_tables(io.BytesIO(data), name, set(required).issubset, form)
    if not tables:
        if len(required) == 1:
            raise UserError(
                gettext("%(name)s needs a header row with the column %(columns)s.")
                % {"name": name, "columns": required[0]}
            )
        raise UserError(
            gettext("%(name)s needs a header row with the columns %(columns)s.")
            % {"name": name, "columns": ", ".join(required)}
        )
    rows = []
    for table in tables:
        needed = [table.column(column) for column in (*required, *optional) if column in table.header]
        rows += [dict(zip(table.header, cells, strict=False)) for _, cells in table.rows(needed)]
    return rows


def find_tables(
    file: IO[bytes], name: str, is_header: Callable[[list[str]], bool], form: TextForm = UNKNOWN_FORM
) -> list[Table]:
    """Return the file, or each of its sheets, if one of its first rows is a header."""
    file.seek(0)
    if file.read(len(ZIP_MAGIC)) == ZIP_MAGIC:
        from translation.formats.workbook import Workbook  # openpyxl is slow to import

        workbook = Workbook(file, name)
        return [
            Table(f"{name}, sheet {title}", *found, cells, workbook=workbook, sheet=sheet)
            for sheet, title in enumerate(workbook.titles)
            if (found := _header(cells := partial(workbook.rows, sheet), is_header))
        ]
    with open_text(file, name, form) as text:
        form = form._replace(encoding=text.encoding)
    faults = []
    for separator in separators_for(name):
        own = form._replace(quoting=form.quoting or _quoting(file, separator, name, form))
        try:
            if found := _header(cells := partial(_delimited_cells, file, separator, name, own), is_header):
                return [Table(name, *found, cells, separator, own)]
        except UserError as fault:  # with the wrong separator, good quoting can look broken
            faults.append(fault)
    if faults:
        raise faults[0]
    return []


def column_names(cells: Sequence[str]) -> list[str]:
    return [normalize("NFKC", cell).strip().casefold() for cell in cells]


def _header(cells: Cells, is_header: Callable[[list[str]], bool]) -> tuple[list[str], int] | None:
    candidates = enumerate(map(column_names, islice(cells(), ROWS_ABOVE_HEADER)), start=1)
    return next(((names, number) for number, names in candidates if is_header(names)), None)


def _quoting(file: IO[bytes], separator: str, name: str, form: TextForm) -> str:
    if separator != "\t":
        return EXCEL
    with open_text(file, name, form) as text:
        return quoting_of(text, name)


def _delimited_cells(file: IO[bytes], separator: str, name: str, form: TextForm) -> Iterator[list[str]]:
    with open_text(file, name, form) as text:
        yield from (record.cells for record in read_records(text, separator, name, form.quoting))
