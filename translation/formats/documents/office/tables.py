"""Where each cell of a Word or PowerPoint table lies."""

from collections.abc import Callable, Iterator
from typing import Any

from translation.formats.documents.office.package import namespace_of
from translation.formats.documents.paragraphs.outline import Cell


def cells_in(root: Any, numbers: Iterator[int], is_header: Callable[[Any], bool]) -> dict[Any, Cell]:
    """`numbers` numbers the tables, and `is_header` is asked about each row."""
    cells = {}
    for table in root.iter("{*}tbl"):
        number, prefix = next(numbers), namespace_of(table)
        for row_number, row in enumerate(_own(table, f"{prefix}tr")):
            shown = (cell for cell in _own(row, f"{prefix}tc") if cell.get("hMerge") not in ("1", "true"))
            for column, cell in enumerate(shown):
                span = cell.find(f"{prefix}tcPr/{prefix}gridSpan")
                width = cell.get("gridSpan", "") if span is None else span.get(f"{prefix}val", "")
                cells[cell] = Cell(number, row_number, column, is_header(row), int(width) if width.isdecimal() else 1)
    return cells


def _own(parent: Any, tag: str) -> Iterator[Any]:
    """Yields its rows or cells, even from inside a content control, but not those of a table inside them."""
    for child in parent:
        yield from [child] if child.tag == tag else _own(child, tag)
