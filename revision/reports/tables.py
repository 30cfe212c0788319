"""A table to export: its columns say both how to read the database and what the codebook tells of them."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from translation.formats.streams import Cell, Sheet

ROWS_A_QUERY = 2000


class Column(NamedTuple):
    name: str
    kind: str  # text, integer, number, boolean or time
    source: Any  # a lookup or an expression
    meaning: str
    convert: Callable[[Any], Cell] | None = None  # never given None


@dataclass(frozen=True)
class ExportTable:
    name: str
    columns: Sequence[Column]
    rows: QuerySet[Any]
    then_by: Sequence[str] = ()  # where a join makes several rows of one

    def sheet(self) -> Sheet:
        return Sheet(self.name, [column.name for column in self.columns], self._read())

    def _read(self) -> Iterator[list[Cell]]:
        """Read some rows at a time, so that a slow download holds no cursor or transaction open.

        They are chosen once. Chosen again for each batch, the database may go through all of them every time.
        """
        converters = [(place, each.convert) for place, each in enumerate(self.columns) if each.convert]
        keys = array("q", self.rows.order_by("pk").values_list("pk", flat=True).iterator())
        for start in range(0, len(keys), ROWS_A_QUERY):
            batch = self.rows.model._default_manager.filter(pk__in=keys[start : start + ROWS_A_QUERY])
            rows = batch.order_by("pk", *self.then_by)
            for row in map(list, rows.values_list(*(column.source for column in self.columns))):
                for place, convert in converters:
                    if row[place] is not None:
                        row[place] = convert(row[place])
                yield row


def or_missing(text: str) -> str | None:
    return text or None


def time(name: str, source: str, meaning: str) -> Column:
    def in_utc(moment: datetime) -> str:
        return moment.isoformat(timespec="seconds")

    return Column(name, "time", source, meaning, in_utc)


def codebook(tables: Sequence[ExportTable]) -> Sheet:
    notes = [
        _("An empty cell, or null, is missing. It is never zero. A boolean is 1 or 0 in CSV and xlsx."),
        _("In CSV, an apostrophe is put before text that a spreadsheet would run as a formula."),
        _("CSV and xlsx show control characters as pictures. JSON Lines keeps every text exactly."),
    ]
    rows = [[table.name, each.name, each.kind, each.meaning] for table in tables for each in table.columns]
    return Sheet("codebook", ["table", "column", "type", "meaning"], [*rows, *(["", "", "", note] for note in notes)])
