"""Files that hold one text a line."""

import re

from translation.formats.plain import UNKNOWN_FORM, TextForm, read_text


def lines_of(data: bytes, name: str, form: TextForm = UNKNOWN_FORM) -> list[str]:
    return re.findall(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n|\Z)", read_text(data, name, form))
