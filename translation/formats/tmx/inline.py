"""From any inline markup to a valid TMX segment. Foreign tags, such as XLIFF's or HTML's, go inside TMX codes."""

import re

from lxml import etree
from lxml.etree import _Element

from translation.errors import UserError, gettext
from translation.formats.tmx.model import Attributes, Note
from translation.formats.tmx.schema import CHOICES, XML_LANG, local_name, valid_attributes
from translation.formats.tmx.segments import encode_controls, escape, format_attributes

CODES = {"bpt", "ept", "it", "ph", "ut"}
_PAIRED = re.compile(r'<(bpt|ept)[^>]*? i="([^"]*)"')
_PREFIX = re.compile(r"[<\s]([A-Za-z_][A-Za-z0-9_.-]*):(?=[A-Za-z_])")


def from_element(seg: _Element, notes: list[Note]) -> str:
    """Read the segment in a `seg`. Attributes that TMX lacks are added to `notes`."""
    return _Converter(seg, notes).flow(seg)


def from_markup(fragment: str, notes: list[Note]) -> str:
    # A prefix such as mq: is declared only in the file that the fragment came from.
    used = sorted(set(_PREFIX.findall(fragment)) - {"xml", "xmlns"})
    prefixes = "".join(f' xmlns:{prefix}="urn:{prefix}"' for prefix in used)
    try:
        # Inside an element nothing can declare an entity, so there is none to expand.
        return from_element(etree.fromstring(f"<seg{prefixes}>{encode_controls(fragment)}</seg>"), notes)
    except etree.XMLSyntaxError as error:
        raise UserError(gettext("The markup is not well-formed: %(reason)s.") % {"reason": describe(error)}) from error


def require_paired(segment: str) -> None:
    """Refuse a segment unless each `bpt` has an `i` of its own, and one later `ept` with the same."""
    codes: dict[str, list[str]] = {}
    for name, number in _PAIRED.findall(segment):
        codes.setdefault(number, []).append(name)
    for number, names in codes.items():
        if names != ["bpt", "ept"]:
            raise UserError(
                gettext("The code with i=“%(number)s” needs one bpt and, after it, one ept. For a lone code, use ph.")
                % {"number": number}
            )


def describe(error: etree.XMLSyntaxError) -> str:
    """libxml2's complaint, without the position that lxml appends."""
    return " ".join(error.msg.rsplit(", line ", 1)[0].split()).rstrip(".")


class _Converter:
    def __init__(self, seg: _Element, notes: list[Note]) -> None:
        self.seg = seg
        self.notes = notes
        self.last_number = 0
        self.open_pairs: list[str] = []

    def flow(self, parent: _Element) -> str:
        """Text with codes in it: the content of `seg`, `hi` or `sub`."""
        return escape(parent.text or "") + "".join([self._inline(child) + escape(child.tail or "") for child in parent])

    def _inline(self, element: _Element) -> str:
        if not isinstance(element.tag, str):  # a comment
            return ""
        if element.tag == "hi":
            return _element("hi", valid_attributes(element, self.notes), self.flow(element))
        if element.tag in CODES:
            return self._code(element)
        return self._foreign(element)

    def _code(self, element: _Element) -> str:
        name, attributes = element.tag, valid_attributes(element, self.notes)
        if name == "it" and attributes.get("pos") not in CHOICES["pos"]:
            name = "ph"
        elif name == "bpt":
            if "i" not in attributes:
                attributes["i"] = self._unused_number()
            self.open_pairs.append(attributes["i"])
        elif name == "ept":
            if "i" not in attributes:
                attributes["i"] = self.open_pairs[-1] if self.open_pairs else self._unused_number()
            if attributes["i"] in self.open_pairs:
                self.open_pairs.remove(attributes["i"])
        content = escape(element.text or "")
        for child in element:
            if child.tag == "sub":
                content += _element("sub", valid_attributes(child, self.notes), self.flow(child))
            else:
                content += escape(etree.tostring(child, encoding="unicode", with_tail=False))
            content += escape(child.tail or "")
        return _element(name, attributes, content)

    def _foreign(self, element: _Element) -> str:
        name = local_name(element.tag)
        names = ("xml:lang" if key == XML_LANG else local_name(str(key)) for key in element.attrib)
        start = name + format_attributes(dict(zip(names, map(str, element.attrib.values()), strict=True)))
        if not element.text and not len(element):
            return _element("ph", {}, escape(f"<{start}/>"))
        pair = {"i": self._unused_number()}
        opening, closing = _element("bpt", pair, escape(f"<{start}>")), _element("ept", pair, escape(f"</{name}>"))
        return opening + self.flow(element) + closing

    def _unused_number(self) -> str:
        used = {code.get("i") for code in self.seg.iter("bpt", "ept")}
        self.last_number += 1
        while str(self.last_number) in used:
            self.last_number += 1
        return str(self.last_number)


def _element(name: str, attributes: Attributes, content: str) -> str:
    start = name + format_attributes(dict(sorted(attributes.items())))
    return f"<{start}>{content}</{name}>" if content else f"<{start}/>"
