"""A tab-separated file either quotes its cells as Excel does, or holds quotation marks as plain text.

`paste` and most test sets write the second kind, which loses marks and rows if it is read as the first.
"""

import csv
import re
from collections.abc import Iterable, Iterator

from translation.errors import UserError, gettext

EXCEL, PLAIN = "excel", "plain"
# A cell as Excel writes it, either in quotation marks with those inside it doubled, or bare.
_CELL = re.compile(r'"(?P<quoted>[^"]*(?:""[^"]*)*)"(?=[\t\r\n]|\Z)|(?P<bare>(?!")[^\t\r\n]*)')
_LINE_END = re.compile(r"\r\n?|\n")


def quoting_of(lines: Iterable[str], name: str) -> str:
    """Tell which kind the file is. If it reads well as both, with different rows, ask for another format."""
    clues: dict[str, int] = {}
    for clue, line in _clues(lines):
        if clue == EXCEL:
            return EXCEL
        clues.setdefault(clue, line)
    if PLAIN in clues or {"unquoted comma", "quoted comma"} <= clues.keys():
        return PLAIN
    if "lines" in clues:
        raise UserError(
            gettext(
                "%(name)s, line %(line)s: a quotation mark opens here and closes on a later line, so"
                " these lines could be one cell or several rows. Save the table as CSV or xlsx."
            )
            % {"name": name, "line": clues["lines"]}
        )
    return EXCEL


def _clues(lines: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Yield what each row shows of the program that wrote it, with the number of its first line."""
    held: list[str] = []

    def holding() -> Iterator[str]:
        for line in lines:
            held.append(line)
            yield line

    reader = csv.reader(holding(), delimiter="\t", strict=True)
    width = 0
    while True:
        first = reader.line_num + 1
        held.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:  # text follows a closing mark, or there is none
            yield PLAIN, first
            return
        if '"' in held[0]:
            yield from ((clue, first) for clue in _clues_in_row(held, width))
        elif "," in held[0]:
            yield "unquoted comma", first
        width = len(cells) or width


def _clues_in_row(lines: list[str], width: int) -> Iterator[str]:
    """Judge one row, given as its lines, by the width of the row above. The first row has a width of 0 above it."""
    row = "".join(lines)
    fits_as_plain = all(line.count("\t") + 1 == width for line in lines if line.strip())
    ending = row[len(row.rstrip("\r\n")) :]
    for cell in _CELL.finditer(row):
        text = cell["quoted"]
        if text is None:
            yield from (clue for mark, clue in [('"', PLAIN), (",", "unquoted comma")] if mark in cell[0])
        elif not width or not text or '"' in text:
            yield EXCEL
        elif line_ends := set(_LINE_END.findall(text)):
            # Excel ends a row with CR LF, and a line inside a cell with LF alone.
            is_one_cell = not fits_as_plain or bool(ending and line_ends != {ending})
            yield EXCEL if is_one_cell else PLAIN if width > 1 else "lines"
        elif "\t" in text:
            yield PLAIN if fits_as_plain else EXCEL
        elif "," in text:  # Excel quotes a comma even between tabs
            yield "quoted comma"
        elif text == text.strip():  # no spreadsheet would have quoted this
            yield PLAIN
