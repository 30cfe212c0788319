"""Changes to a workbook that someone uploaded, a row at a time.

openpyxl cannot make them: a workbook that it loads and saves loses its shapes, its text boxes and the values of its
formulas, and must fit in memory.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from itertools import count
from typing import IO, Any

from lxml import etree
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.utils import column_index_from_string, get_column_letter

from translation.errors import UserError, gettext
from translation.formats.cells import excel_escaped, excel_unescaped, visible
from translation.formats.workbook_parts import local_name

PRESERVE_SPACE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}

ChangesOf = Callable[[int], Mapping[int, str]]
"""Given a row's number, the new text for some of its columns, which count from 0. It is asked in order."""


def numbered_cells(row: Any) -> dict[int, Any]:
    """The cells of a row are listed by column. A cell that does not say where it is follows the one before."""
    cells: dict[int, Any] = {}
    column = -1
    for cell in row.iterchildren("{*}c"):
        letters = cell.get("r", "").rstrip("0123456789")
        column = column_index_from_string(letters) - 1 if letters else column + 1
        cells[column] = cell
    return cells


def rewrite(source: IO[bytes], target: IO[bytes], edit: Callable[[Any], None]) -> None:
    """Copies a part, and lets `edit` change each row, or other child of the root, just before it is written."""
    opened: dict[Any, ExitStack] = {}
    with etree.xmlfile(target, encoding="UTF-8") as writer:
        writer.write_declaration(standalone=True)
        for event, element in etree.iterparse(source, ("start", "end"), resolve_entities=False):
            parent, tag = element.getparent(), local_name(element)
            if event == "start":
                if parent is None or tag == "sheetData":
                    opened[element] = ExitStack()
                    namespaces = element.nsmap if parent is None else None
                    opened[element].enter_context(writer.element(element.tag, dict(element.attrib), namespaces))
            elif element in opened:
                opened.pop(element).close()
            elif parent in opened:
                edit(element)
                if tag != "dimension":  # optional, and no longer true
                    writer.write(element)
                element.clear()
                parent.remove(element)


class SheetChanges:
    """Gives the cells of one sheet their new text, and notes in `reworded` what each old text became."""

    def __init__(self, changes_of: ChangesOf, text_of: Callable[[Any], str], reworded: dict[str, str]) -> None:
        self._changes_of, self._text_of, self._reworded = changes_of, text_of, reworded
        self._number = 0

    def __call__(self, row: Any) -> None:
        if local_name(row) != "row":
            return
        self._number = int(row.get("r", self._number + 1))
        if changes := self._changes_of(self._number):
            cells = numbered_cells(row)
            for column in changes.keys() & cells.keys():
                if (old := self._text_of(cells[column])).strip():
                    self._reworded[old] = changes[column]
            _change_row(row, self._number, cells, changes)


class OldWording:
    """Removes the copies that a workbook keeps of what its cells used to say. It must see the sheets first."""

    def __init__(self, reworded: Mapping[str, str]) -> None:
        self._reworded = reworded
        self._any = re.compile("|".join(map(re.escape, reworded)))
        self._used: set[int] = set()
        self._strings = count()

    def in_sheet(self, row: Any) -> None:
        for value in list(row.iter("{*}v")):
            cell, text = value.getparent(), value.text or ""
            if cell.get("t") == "s" and text:
                self._used.add(int(text))
            elif cell.find("{*}f") is not None and cell.get("t") == "str" and self._any.search(excel_unescaped(text)):
                cell.remove(value)  # so that the spreadsheet calculates it afresh

    def in_strings(self, item: Any) -> None:
        """A string that no cell uses is emptied, since removing it would renumber the rest."""
        if local_name(item) == "si" and next(self._strings) not in self._used:
            item[:] = [etree.Element(item.tag.removesuffix("si") + "t")]

    def in_cache(self, element: Any) -> None:
        """Charts and pivot tables hold their own copies of cells."""
        for value in element.iter("{*}v"):
            if value.text in self._reworded:
                value.text = visible(self._reworded[value.text])
        for item in element.iter("{*}s"):
            if item.get("v") in self._reworded:
                item.set("v", visible(self._reworded[item.get("v")]))


def _change_row(row: Any, number: int, cells: dict[int, Any], changes: Mapping[int, str]) -> None:
    prefix = row.tag.removesuffix("row")
    for column, text in changes.items():
        cell = cells.setdefault(column, etree.Element(f"{prefix}c"))
        formula = cell.find(f"{prefix}f")
        if formula is not None:
            raise UserError(
                gettext("Cell %(column)s%(row)s holds a formula, which would be lost.")
                % {"column": get_column_letter(column + 1), "row": number}
            )
        # An inline string is text, whatever it starts with.
        cell.set("t", "inlineStr")
        cell[:] = [etree.Element(f"{prefix}is")]
        written = excel_escaped(visible(ILLEGAL_CHARACTERS_RE.sub(" ", text)))
        etree.SubElement(cell[0], f"{prefix}t", PRESERVE_SPACE).text = written
    for column, cell in cells.items():
        cell.set("r", f"{get_column_letter(column + 1)}{number}")
    row.attrib.pop("spans", None)
    row[:] = [*(cells[column] for column in sorted(cells)), *(child for child in row if child.tag != f"{prefix}c")]
