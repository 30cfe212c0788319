"""CSV and TSV, a row at a time. A row that is not changed is written back exactly as it was read."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from translation.errors import UserError, gettext
from translation.formats.cells import as_text
from translation.formats.quoting import EXCEL, PLAIN

# It is swallowed only if a quotation mark was left open, which would otherwise eat rows silently.
_END_MARKER = "\uffff"

csv.field_size_limit(2**31 - 1)  # a long note in one cell is no fault


class Record(NamedTuple):
    cells: list[str]
    raw: str  # with its quotes and line end


def separators_for(name: str) -> str:
    """Return the separators in the order to try them. A one-column header fits all, so the file's name decides."""
    return ",;\t" if name.lower().endswith(".csv") else "\t,;"


def read_records(lines: Iterable[str], separator: str, name: str, quoting: str = EXCEL) -> Iterator[Record]:
    consumed: list[str] = []

    def noting() -> Iterator[str]:
        for line in chain(lines, [_END_MARKER]):
            consumed.append(line)
            yield line

    reader = csv.reader(
        noting(),
        delimiter=separator,
        skipinitialspace=separator != "\t",
        quoting=csv.QUOTE_NONE if quoting == PLAIN else csv.QUOTE_MINIMAL,
    )
    row_start = 1
    try:
        for cells in reader:
            if consumed == [_END_MARKER]:
                return
            if consumed[-1] == _END_MARKER:
                raise UserError(
                    gettext("%(name)s, line %(line)s: a quotation mark is opened and never closed.")
                    % {"name": name, "line": row_start}
                )
            row_start = reader.line_num + 1
            yield Record(cells, "".join(consumed))
            consumed.clear()
    except csv.Error as error:
        raise UserError(
            gettext("%(name)s, line %(line)s: %(reason)s.") % {"name": name, "line": row_start, "reason": error}
        ) from error


def changed(record: Record, changes: Mapping[int, str], separator: str, quoting: str = EXCEL) -> str:
    """Return the row with new text in some columns."""
    if not changes:
        return record.raw
    width = len(record.cells)
    cells = record.cells + [""] * (max(changes) + 1 - width)
    for column, text in changes.items():
        cells[column] = as_text(text)
    body = record.raw.rstrip("\r\n")
    if quoting == PLAIN:  # it has no way to write a tab or a line end inside a cell
        return separator.join(re.sub(r"[\t\r\n]+", " ", cell) for cell in cells) + record.raw[len(body) :]
    only_adds = min(changes) >= width > 0
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow(["", *cells[width:]] if only_adds else cells)
    return (body if only_adds else "") + line.getvalue().removesuffix("\r\n") + record.raw[len(body) :]
