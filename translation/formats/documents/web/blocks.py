"""Which elements of a page are open, and so what a paragraph is: a heading, an item, a cell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from translation.formats.documents.paragraphs.outline import HIDDEN, Cell, Role, list_item, stated_number
from translation.formats.documents.web.inline import Attributes, is_translated

_VOID = {"area", "base", "col", "hr", "link", "meta", "param", "source", "track"}
_UNDISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_UNTRANSLATED = {"pre", "textarea", "xmp"}
# A start tag ends each of these that is the innermost open element, since HTML lets their end tags be left out.
_CELLS = {"p", "td", "th"}
_ENDS = {"li": {"p", "li"}, "dt": {"p", "dt", "dd"}, "dd": {"p", "dt", "dd"}, "option": {"option"}, "body": {"head"}}
_ENDS |= {"td": _CELLS, "th": _CELLS, "tr": _CELLS | {"tr"}, "tbody": _CELLS | {"tr", "thead"}}
_DEEPEST = 200


@dataclass
class _Open:
    tag: str
    role: Role
    is_translated: bool
    place: Cell | None = None  # a table's last cell so far
    number: int | None = None  # that of a numbered list's next item


class OpenBlocks:
    def __init__(self, keys: Iterator[int]) -> None:
        """Each table, and each item of a list, takes the next of the keys."""
        self._open, self._keys = [_Open("", Role(), is_translated=True)], keys

    @property
    def role(self) -> Role:
        return self._open[-1].role

    @property
    def is_translated(self) -> bool:
        return self._open[-1].is_translated

    def start(self, tag: str, attributes: Attributes) -> None:
        while self._open[-1].tag in _ENDS.get(tag, () if tag in ("button", "select", "textarea") else ("p",)):
            self._open.pop()
        if tag not in _VOID and len(self._open) < _DEEPEST:
            # On a whole page, `translate="no"` only asks browsers not to offer their own translation.
            said = None if tag in ("html", "body") else tag not in _UNTRANSLATED and is_translated(attributes)
            place = Cell(next(self._keys), -1, -1) if tag == "table" else None
            number = stated_number(attributes.get("start"), 1) if tag == "ol" else None
            self._open.append(
                _Open(tag, self._role(tag, attributes), self.is_translated if said is None else said, place, number)
            )

    def end(self, tag: str) -> None:
        if depths := [depth for depth, each in enumerate(self._open) if each.tag == tag]:
            del self._open[depths[-1] :]

    def _role(self, tag: str, attributes: Attributes) -> Role:
        role = self.role
        table = next((each for each in reversed(self._open) if each.place), None) if tag in ("tr", "td", "th") else None
        if role == HIDDEN or tag in ("title", "template", "select", "textarea") or "hidden" in attributes:
            return HIDDEN
        if _UNDISPLAYED.search(attributes.get("style") or ""):
            return HIDDEN
        if table and table.place and tag == "tr":
            table.place = table.place._replace(row=table.place.row + 1, column=-1)
        elif table and table.place:
            span = attributes.get("colspan") or ""
            width = int(span) if span.isdecimal() and len(span) < 4 else 1
            table.place = table.place._replace(column=table.place.column + 1, is_header=tag == "th", width=width)
            return Role(cell=table.place)
        elif tag in ("h1", "h2", "h3", "h4", "h5", "h6"):
            return Role("heading", int(tag[1]), role.cell)
        elif tag == "li":
            return self._item(attributes)
        elif tag in ("blockquote", "pre"):
            return Role("code" if tag == "pre" else "quote", 0, role.cell)
        return role

    def _item(self, attributes: Attributes) -> Role:
        lists = [each for each in self._open if each.tag in ("ul", "ol")]
        number = None
        if lists and lists[-1].number is not None:
            number = stated_number(attributes.get("value"), lists[-1].number)
            lists[-1].number = number + 1
        return list_item(len(lists) or 1, number, self.role.cell)._replace(item=next(self._keys))
