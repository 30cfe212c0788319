"""Users' text in a spreadsheet's cell or an XML file, where it must stay text."""

import re

_FORMULA = re.compile(r"[\t\r]|[\s\0-\x1f\u200b\ufeff]*[=+\-@＝＋－＠]")
_UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LOOKS_ESCAPED = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


class Calculated(str):
    """The value that was saved with a formula."""


class Uncalculated(str):
    """The empty text of a formula that was saved without its value, as programs other than spreadsheets save them."""


def as_text(cell: str) -> str:
    """A cell that a spreadsheet would take for a formula gets a leading apostrophe."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def visible(text: str) -> str:
    """Each control character that XML forbids becomes its picture, such as ␛."""
    return _UNWRITABLE.sub(lambda found: chr(0x2400 + ord(found[0])) if found[0] < " " else "\ufffd", text)


def excel_escaped(text: str) -> str:
    """Excel reads `_x0041_` as `A`, unless its first character is itself written that way."""
    return _LOOKS_ESCAPED.sub("_x005F_", text) if "_x" in text else text


def excel_unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
