"""xlsx workbooks, a row at a time. Writing changes only the cells named, and copies every other part of the file."""

import re
import shutil
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from lxml import etree
from openpyxl import load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import column_index_from_string, get_column_letter

from translation.errors import UserError

MAX_UNPACKED_BYTES = 500_000_000
PRESERVE_SPACE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}

ChangesOf = Callable[[int], Mapping[int, str]]
"""Given a row's number, the new text for some of its columns, which count from 0. It is asked in order."""


class Workbook:
    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file, self._name = file, name
        with self._reading():
            if sum(part.file_size for part in ZipFile(file).infolist()) > MAX_UNPACKED_BYTES:
                raise UserError(f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB. Split it.")
            self._sheets = load_workbook(file, read_only=True, data_only=True).worksheets
        self.titles: list[str] = [sheet.title for sheet in self._sheets]

    def rows(self, sheet: int) -> Iterator[list[str]]:
        """From row 1, empty rows too."""
        with self._reading():
            self._sheets[sheet].reset_dimensions()  # some programs record a wrong size
            for row in self._sheets[sheet].iter_rows(values_only=True):
                yield ["" if cell is None else str(cell) for cell in row]

    def write(self, out: IO[bytes], changes: Mapping[int, ChangesOf]) -> None:
        """`changes` is by sheet, and the sheets are written in order."""
        by_part = {self._sheets[sheet]._worksheet_path: changes[sheet] for sheet in sorted(changes)}
        with ZipFile(self._file) as old, ZipFile(out, "w", ZIP_DEFLATED) as new:
            for part in [*(name for name in old.namelist() if name not in by_part), *by_part]:
                with old.open(part) as source, new.open(part, "w") as target:
                    if part in by_part:
                        _write_sheet(source, target, by_part[part])
                    else:
                        shutil.copyfileobj(source, target)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (BadZipFile, LookupError, OSError, SyntaxError, ValueError, zlib.error) as error:
            raise UserError(f"{self._name} is not an xlsx workbook that can be read.") from error


def _write_sheet(source: IO[bytes], target: IO[bytes], changes_of: ChangesOf) -> None:
    """Only the sheet and its `sheetData` stay open. Each child of theirs is written whole, and forgotten."""
    opened: dict[Any, ExitStack] = {}
    number = 0
    with etree.xmlfile(target, encoding="UTF-8") as writer:
        writer.write_declaration(standalone=True)
        for event, element in etree.iterparse(source, ("start", "end"), resolve_entities=False):
            parent, tag = element.getparent(), element.tag.rpartition("}")[2]
            if event == "start":
                if parent is None or tag == "sheetData":
                    opened[element] = ExitStack()
                    namespaces = element.nsmap if parent is None else None
                    opened[element].enter_context(writer.element(element.tag, dict(element.attrib), namespaces))
            elif element in opened:
                opened.pop(element).close()
            elif parent in opened:
                if tag == "row":
                    number = int(element.get("r", number + 1))
                    _change_row(element, number, changes_of(number))
                if tag != "dimension":  # optional, and no longer true
                    writer.write(element)
                element.clear()
                parent.remove(element)


def _change_row(row: Any, number: int, changes: Mapping[int, str]) -> None:
    if not changes:
        return
    prefix = row.tag.removesuffix("row")
    cells: dict[int, Any] = {}
    column = -1
    for cell in row.findall(f"{prefix}c"):
        letters = re.match("[A-Z]+", cell.get("r", ""))
        column = column_index_from_string(letters[0]) - 1 if letters else column + 1
        cells[column] = cell
    for column, text in changes.items():
        cell = cells.setdefault(column, etree.Element(f"{prefix}c"))
        formula = cell.find(f"{prefix}f")
        if formula is not None:
            raise UserError(f"Cell {get_column_letter(column + 1)}{number} holds a formula, which would be lost.")
        # An inline string is text, whatever it starts with.
        cell.set("t", "inlineStr")
        cell[:] = [etree.Element(f"{prefix}is")]
        etree.SubElement(cell[0], f"{prefix}t", PRESERVE_SPACE).text = ILLEGAL_CHARACTERS_RE.sub(" ", text)
    for column, cell in cells.items():
        cell.set("r", f"{get_column_letter(column + 1)}{number}")
    row.attrib.pop("spans", None)
    row[:] = [*(cells[column] for column in sorted(cells)), *(child for child in row if child.tag != f"{prefix}c")]
