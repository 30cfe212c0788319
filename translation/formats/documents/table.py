"""A table with its text in one column."""

import io
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import IO

from translation.errors import UserError, gettext
from translation.formats.cells import Calculated
from translation.formats.delimited import changed, read_records
from translation.formats.documents.base import Passage, Pending, Replacements, spliced, write_text
from translation.formats.headings import headings_of
from translation.formats.plain import UNKNOWN_FORM, TextForm, open_text
from translation.formats.tables import Table, find_tables

ROWS_A_SHEET = 10**9


class TableDocument:
    is_table = True

    def __init__(self, file: IO[bytes], name: str, columns: Sequence[str], form: TextForm = UNKNOWN_FORM) -> None:
        self._file, self._name = file, name
        self._tables = [
            (table, table.column(next(column for column in columns if column in table.header)))
            for table in find_tables(file, name, lambda header: not set(header).isdisjoint(columns), form)
        ]
        if not self._tables:
            raise UserError(
                gettext("%(name)s needs a header row with a column named %(columns)s.")
                % {"name": name, "columns": gettext(" or ").join(columns)}
            )
        self.form = self._tables[0][0].form

    def passages(self) -> Iterator[Passage]:
        wording = gettext("%(name)s, row %(row)s")
        for table, column in self._tables:
            for number, cells in table.rows([column]):
                label = wording % {"name": table.name, "row": number}
                if "\0" in cells[column]:
                    raise UserError(gettext("%(place)s: a NUL character, so this is not text.") % {"place": label})
                place, text = table.sheet * ROWS_A_SHEET + number, cells[column]
                yield Passage(place, 0, str(text), label, is_formula=isinstance(text, Calculated))

    def write(self, out: IO[bytes], languages: Sequence[str], replacements: Replacements) -> None:
        layouts = [_Layout(table, column, languages) for table, column in self._tables]
        first = layouts[0]
        if workbook := first.table.workbook:
            pending = Pending(replacements())
            workbook.write(out, {each.table.sheet: partial(each.changes_in_sheet, pending) for each in layouts})
            return
        with open_text(self._file, self._name, self.form) as text:

            def lines() -> Iterator[str]:
                text.seek(0)
                pending, separator, quoting = Pending(replacements()), first.table.separator, self.form.quoting
                for number, record in enumerate(read_records(text, separator, self._name, quoting), start=1):
                    yield changed(record, first.changes(pending, number, record.cells), separator, quoting)

            write_text(out, text.encoding, lines)


class _Layout:
    """Which column of one table each language goes in. A column that holds anything is never written over."""

    def __init__(self, table: Table, column: int, languages: Sequence[str]) -> None:
        self.table, self._languages = table, languages
        self._rows = enumerate(table.cells(), start=1)
        self._columns = [column]
        self._new_headers: dict[int, str] = {}
        filled = {number for _, cells in table.rows() for number, cell in enumerate(cells) if cell.strip()}
        unused = count(max(len(table.header), max(filled, default=0) + 1))
        for language in languages[1:]:
            named = (table.header.index(name) for name in headings_of(language) if name in table.header)
            if empty := [each for each in named if each not in filled and each not in self._columns]:
                self._columns.append(empty[0])
            else:
                self._columns.append(next(unused))
                titles = (language if copy == 1 else f"{language} ({copy})" for copy in count(1))
                self._new_headers[self._columns[-1]] = next(t for t in titles if t.casefold() not in table.header)

    def changes_in_sheet(self, pending: Pending, number: int) -> Mapping[int, str]:
        return self.changes(pending, number, next((cells for row, cells in self._rows if row == number), []))

    def changes(self, pending: Pending, number: int, cells: Sequence[str]) -> Mapping[int, str]:
        if number == self.table.header_row:
            return self._new_headers
        if not (replacements := pending.take(self.table.sheet * ROWS_A_SHEET + number)):
            return {}
        source, changes = cells[self._columns[0]], {}
        for index, (language, column) in enumerate(zip(self._languages, self._columns, strict=True)):
            texts = ((each.span, each.texts[index]) for each in replacements)
            text = "".join(spliced(io.StringIO(source, newline=""), texts, language))
            if index or text != source:
                changes[column] = text
        return changes
