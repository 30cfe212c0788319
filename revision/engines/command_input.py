"""Files that commands read a line or a row at a time."""

import io

from revision.commands import read_input
from translation.engines.guidance import NO_CONTEXT, Context
from translation.errors import UserError
from translation.formats.documents import is_office
from translation.formats.documents.refusals import require_readable
from translation.formats.lines import lines_of
from translation.formats.plain import TextForm
from translation.formats.tables import Row, is_table, read_table


def read_rows(file: str, language: str) -> tuple[list[Row], list[Context]]:
    """Return a table's rows, and their contexts. Each line of a text is the `source` of a row; only those have one."""
    (data, name), form = read_input(file), TextForm(language)
    require_readable(io.BytesIO(data), name)
    if is_office(name):
        raise UserError(f"{name} has no lines. Add --output, with the name of the translated file to write.")
    if is_table(data, name, ["source"], form):
        rows = read_table(data, name, ["source"], form, ["translation"])
        return rows, [NO_CONTEXT] * len(rows)
    lines = list(lines_of(data, name, form))
    return [{"source": line} for line in lines], Context.along(lines)
