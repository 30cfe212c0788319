"""xlsx workbooks, a row at a time. Writing changes only the cells named, and leaves no copy of their old text."""

import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from translation.errors import gettext
from translation.formats.cells import Calculated, Uncalculated, excel_unescaped
from translation.formats.streams import ROWS_A_SHEET
from translation.formats.workbook_editing import ChangesOf, OldWording, SheetChanges, numbered_cells, rewrite
from translation.formats.workbook_parts import (
    MAX_LINKS,
    MAX_RECORD_BYTES,
    MAX_UNPACKED_BYTES,
    Parts,
    SharedStrings,
    local_name,
    refusing_damage,
    text_of,
)

MAX_STYLES = 200_000
# Japanese Excel's own formats for dates and times, such as 2024年1月5日, which a file names only by number.
FORMATS = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd") | BUILTIN_FORMATS
_CACHE = re.compile(r".*/(?:charts/chart|pivotCache/pivotCache)[^/]*\.xml")


class Workbook:
    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file, self._name = file, name
        self.titles: list[str] = []
        self._paths: list[str] = []
        self._epoch = WINDOWS_EPOCH
        with self._reading():
            self._parts = parts = Parts(file, name)
            main = dict(parts.links("").values())["officeDocument"]
            links = parts.links(main)
            by_kind = dict(links.values())
            for element in islice(parts.records(main, "workbookPr", "sheet", until="sheets"), MAX_LINKS + 1):
                link = next((value for key, value in element.items() if key.endswith("}id")), "")
                if element.get("date1904") in ("1", "true"):
                    self._epoch = MAC_EPOCH
                elif link and links[link][0] == "worksheet" and links[link][1] not in self._paths:
                    self.titles.append(element.get("name", "")[:100])
                    self._paths.append(links[link][1])
            self._sheets = [path for kind, path in links.values() if kind.lower().endswith("sheet")]
            self._strings_path = by_kind.get("sharedStrings")
            self._strings = SharedStrings(parts.strings(self._strings_path))
            self._date_styles = _date_styles(parts, by_kind["styles"]) if "styles" in by_kind else {}

    def rows(self, sheet: int) -> Iterator[list[str]]:
        """Yields every row from the first, empty ones too. A formula gives the value that was saved with it."""
        last = total = 0
        with self._reading():
            for row in self._parts.records(self._paths[sheet], "row", until="sheetData"):
                number = int(row.get("r", last + 1))
                if not last < number <= ROWS_A_SHEET:
                    raise ValueError(f"Row {number} cannot follow row {last}.")
                yield from ([] for _ in range(last + 1, number))
                last, size = number, 0
                cells: list[str] = []
                for column, cell in sorted(numbered_cells(row).items()):
                    if (text := self._text(cell)) or isinstance(text, Uncalculated):
                        # A few bytes can name a far column, or a long text again and again.
                        size += len(text) + 8 * (column - len(cells))
                        self._parts.require(
                            size <= MAX_RECORD_BYTES, gettext("too much text in row %(row)s") % {"row": number}
                        )
                        is_calculated = text and cell.find("{*}f") is not None
                        cells += [""] * (column - len(cells)) + [Calculated(text) if is_calculated else text]
                total += size
                self._parts.require(total <= MAX_UNPACKED_BYTES, gettext("too much text in one sheet"))
                yield cells

    def write(self, out: IO[bytes], changes: Mapping[int, ChangesOf]) -> None:
        """`changes` is by sheet, and the sheets are written in order."""
        reworded: dict[str, str] = {}
        edits = {self._paths[sheet]: SheetChanges(changes[sheet], self._text, reworded) for sheet in sorted(changes)}
        with self._reading(), TemporaryFile() as changed:
            _copy(self._file, changed, edits)
            if not reworded:
                changed.seek(0)
                shutil.copyfileobj(changed, out)
                return
            old = OldWording(reworded)
            removals: dict[str, Callable[[Any], None]] = dict.fromkeys(self._sheets, old.in_sheet)
            removals |= dict.fromkeys(filter(_CACHE.fullmatch, ZipFile(changed).namelist()), old.in_cache)
            _copy(changed, out, removals | ({self._strings_path: old.in_strings} if self._strings_path else {}))

    def _text(self, cell: Any) -> str:
        kind = cell.get("t", "n")
        content = next(cell.iterchildren("{*}is" if kind == "inlineStr" else "{*}v"), None)
        if content is not None and kind == "inlineStr":
            return text_of(content)
        if content is None or not (value := content.text):
            is_calculated = (content is not None and kind == "str") or cell.find("{*}f") is None
            return "" if is_calculated else Uncalculated()
        if kind == "s":
            return self._strings.get(int(value))
        if kind == "b":
            return str(value in ("1", "true"))
        if kind != "n":
            return excel_unescaped(value)
        number = int(value) if value.lstrip("-").isdigit() else float(value)
        if (is_duration := self._date_styles.get(cell.get("s", "0"))) is not None:
            with suppress(OverflowError, ValueError):  # no such date, so it stays a number
                return str(from_excel(number, self._epoch, is_duration))
        return str(number)

    def _reading(self) -> AbstractContextManager[None]:
        return refusing_damage(gettext("%(name)s is not an xlsx workbook that can be read.") % {"name": self._name})


def _copy(file: IO[bytes], out: IO[bytes], edits: Mapping[str, Callable[[Any], None]]) -> None:
    """The parts that are edited come last, in the order given."""
    with ZipFile(file) as old, ZipFile(out, "w", ZIP_DEFLATED) as new:
        for part in [*(name for name in old.namelist() if name not in edits), *edits]:
            with old.open(part) as source, new.open(part, "w") as target:
                if part in edits:
                    rewrite(source, target, edits[part])
                else:
                    shutil.copyfileobj(source, target)


def _date_styles(parts: Parts, part: str) -> dict[str, bool]:
    """Finds the styles that show a number as a date or time, each with whether it is a length of time."""

    def meaning(code: str) -> bool | None:
        return bool(is_timedelta_format(code[:255])) if is_date_format(code[:255]) else None

    meanings = {str(number): meaning(code) for number, code in FORMATS.items()}
    styles = []
    records = parts.records(part, "numFmt", "font", "fill", "border", "xf", until="cellXfs")
    for element in islice(records, MAX_STYLES):
        if local_name(element) == "numFmt":
            meanings[element.get("numFmtId")] = meaning(element.get("formatCode", ""))
        elif local_name(element.getparent()) == "cellXfs":
            styles.append(meanings.get(element.get("numFmtId", "0")))
    return {str(number): style for number, style in enumerate(styles) if style is not None}
