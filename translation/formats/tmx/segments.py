"""Segments as strings of XML: escaped text and TMX's inline codes, always spelled one way so that `==` works."""

import re
from typing import NamedTuple

from translation.formats.tmx.model import Attributes

# XML cannot hold these even as references, yet people paste them: Word's line break is U+000B.
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CHARACTER_CODE = re.compile(r'<ph type="x-char-(00[01][0-9A-F]|FFF[EF])"/>')
_TAG = re.compile("(<[^>]*>)")


class Parts(NamedTuple):
    text: str
    codes: list[str]


def escape(text: str) -> str:
    # A parser would turn a bare carriage return into a line feed.
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")


def _unescape(xml: str) -> str:
    if "&" not in xml:
        return xml
    return xml.replace("&#13;", "\r").replace("&gt;", ">").replace("&lt;", "<").replace("&amp;", "&")


def format_attributes(attributes: Attributes) -> str:
    return "".join([f' {name}="{_escape_value(value)}"' for name, value in attributes.items()])


def _escape_value(value: str) -> str:
    return escape(value).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")


def encode_controls(xml: str) -> str:
    """Characters that XML forbids become placeholders, which `split` reads back as those characters."""
    return NOT_XML.sub(lambda match: f'<ph type="x-char-{ord(match[0]):04X}"/>', _SURROGATE.sub("\ufffd", xml))


def from_text(text: str) -> str:
    return encode_controls(escape(text))


def plain_text(segment: str) -> str:
    return split(segment).text if "<" in segment else _unescape(segment)


def split(segment: str) -> Parts:
    """Return the text that a reader sees, and the codes. What a code holds, even in a `sub`, is part of the code."""
    pieces = _TAG.split(_CHARACTER_CODE.sub(lambda match: chr(int(match[1], 16)), segment))
    text, codes, depth = [pieces[0]], [], 0
    for tag, following in zip(pieces[1::2], pieces[2::2], strict=True):
        if not depth:
            codes.append("")
        if not tag.startswith(("<hi", "</hi")) and not tag.endswith("/>"):
            depth += -1 if tag.startswith("</") else 1
        codes[-1] += tag + following if depth else tag
        if not depth:
            text.append(following)
    return Parts(_unescape("".join(text)), codes)
