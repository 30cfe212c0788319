"""Reads TMX in constant memory. Real exports break their own DTD, so it mends what it can and validates nothing."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from lxml import etree
from lxml.etree import _Element

from translation.errors import UserError
from translation.formats.tmx.inline import describe, from_element
from translation.formats.tmx.model import HEADER_DEFAULTS, Attributes, Encoding, Header, Note, Unit, Variant
from translation.formats.tmx.schema import XML_LANG, local_name, valid_attributes
from translation.formats.tmx.segments import escape

CHUNK_BYTES = 32_768
TMX_OWN_ENTITIES = {"lt", "gt", "amp", "apos", "quot", "segtypes"}  # declared by files that embed the DTD
_LATE_DECLARATION = re.compile(rb"\A(\s+)(<\?xml[^>]*>)")  # XML forbids blank lines above it, and templates leave them


class _Fault(Exception):
    def __init__(self, line: Any, reason: str) -> None:
        super().__init__(f"line {line or 1}: {reason}.")


def read_tmx(stream: IO[bytes], name: str) -> tuple[Header, Iterator[Unit]]:
    """The header, and the units as they are read. A fault raises `UserError`, perhaps after many units."""
    items: Iterator[Any] = _header_then_units(stream, name)
    return next(items), items


def _header_then_units(stream: IO[bytes], name: str) -> Iterator[Header | Unit]:
    try:
        batches = _finished_elements(stream)
        first = next(batches)
        has_header = bool(first) and first[0].tag == "header"
        yield _header(first.pop(0) if has_header else etree.Element("header"))
        for elements in chain([first], batches):
            yield from map(_unit, elements)
    except etree.XMLSyntaxError as error:
        raise UserError(f"{name}, line {error.lineno or 1}: not well-formed XML ({describe(error)}).") from error
    except _Fault as fault:
        raise UserError(f"{name}, {fault}") from fault


def _finished_elements(stream: IO[bytes]) -> Iterator[list[_Element]]:
    """The header and the body's children, a chunk's worth at a time, each dropped from the tree once it is used."""
    parser: Any = etree.XMLPullParser(  # never add `collect_ids=False`, with which libxml2 loads the DTD regardless
        events=("start",),
        tag="{*}body",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    body = None
    chunk = _LATE_DECLARATION.sub(rb"\2\1", stream.read(CHUNK_BYTES))
    while True:
        parser.feed(chunk)
        root = None if chunk else parser.close()
        for entry in parser.feed_error_log.filter_types([etree.ErrorTypes.WAR_UNDECLARED_ENTITY]):
            raise _Fault(entry.line, f"{entry.message.strip()}. Write the character itself")
        elements = []
        for _, started in parser.read_events():
            if body is None:
                body = started
                elements = _check_start(body.getroottree().getroot(), body)
        if body is not None:
            count = max(0, len(body) - bool(chunk))  # the last may be half read
            yield _without_namespace(elements + body[:count], body)
            del body[:count]
        if root is not None:
            _check_end(root, body)
            return
        chunk = stream.read(CHUNK_BYTES)


def _check_start(root: _Element, body: _Element | None) -> list[_Element]:
    """What stands before the body, if this is a TMX file that is safe to read."""
    if local_name(root.tag) != "tmx":
        raise _Fault(root.sourceline, f"this is not TMX, since it starts with <{local_name(root.tag)}>")
    if body is None or body.getparent() is not root:
        raise _Fault(root.sourceline, "<tmx> has no <body>")
    dtd: Any = root.getroottree().docinfo.internalDTD
    for entity in dtd.iterentities() if dtd else ():
        if entity.name not in TMX_OWN_ENTITIES:
            raise _Fault(root.sourceline, f"the DOCTYPE declares the entity {entity.name}, and none is ever expanded")
    return list(root)[: root.index(body)]


def _check_end(root: _Element, body: _Element | None) -> None:
    if body is None:
        _check_start(root, body)
    elif (extra := body.getnext()) is not None:
        raise _Fault(extra.sourceline, f"<{local_name(extra.tag)}> stands after the <body>")


def _without_namespace(elements: list[_Element], body: _Element) -> list[_Element]:
    if namespace := body.tag.removesuffix("body"):
        for element in elements:
            for inner in element.iter(f"{namespace}*"):
                inner.tag = local_name(inner.tag)
    return elements


def _header(element: _Element) -> Header:
    notes: list[Note] = []
    attributes = valid_attributes(element, notes)
    encodings = []
    for child in element:
        if child.tag == "ude" and child.get("name") and len(child) == len(child.findall("map[@unicode]")) > 0:
            maps = [valid_attributes(entry, notes) for entry in child]
            encodings.append(Encoding(valid_attributes(child, notes), maps))
        else:
            _add_note(child, notes)
    return Header(HEADER_DEFAULTS | attributes, notes, encodings)


def _unit(element: _Element) -> Unit:
    if element.tag != "tu":
        raise _Fault(element.sourceline, f"<{local_name(str(element.tag))}> stands where a <tu> should")
    notes: list[Note] = []
    attributes = valid_attributes(element, notes)
    variants = []
    for child in element[:]:  # type: ignore[index]  # a slice is quicker than lxml's iterator
        if child.tag == "tuv":
            variants.append(_variant(child))
        else:
            _add_note(child, notes)
    if not variants:
        raise _Fault(element.sourceline, "a <tu> has no <tuv>")
    return Unit(variants, attributes, notes)


def _variant(element: _Element) -> Variant:
    notes: list[Note] = []
    found: list[Any] = element.items()  # type: ignore[assignment]
    attributes: Attributes
    if len(found) == 1 and found[0][0] == XML_LANG:  # nearly always
        language, attributes = found[0][1], {}
    else:
        attributes = valid_attributes(element, notes)
        language = attributes.pop("xml:lang", "")
    if not language.strip():
        raise _Fault(element.sourceline, "a <tuv> has no xml:lang")
    segment = None
    for child in element[:]:  # type: ignore[index]
        if child.tag != "seg":
            _add_note(child, notes)
        elif segment is None:
            segment = from_element(child, notes) if len(child) else escape(child.text or "")
        else:
            raise _Fault(child.sourceline, "a <tuv> has a second <seg>")
    if segment is None:
        raise _Fault(element.sourceline, "a <tuv> has no <seg>")
    return Variant(language, segment, attributes, notes)


def _add_note(element: _Element, notes: list[Note]) -> None:
    if element.tag == "tu":
        raise _Fault(element.sourceline, "a <tu> stands inside another element")
    if element.tag not in ("note", "prop"):
        notes.append(Note.prop("x-element", etree.tostring(element, encoding="unicode", with_tail=False)))
        return
    attributes = valid_attributes(element, notes)
    if element.tag == "prop":
        attributes.setdefault("type", "x-unknown")
    text = element.text or ""
    for child in element:
        text += etree.tostring(child, encoding="unicode", with_tail=False) + (child.tail or "")
    notes.append(Note(element.tag, attributes, text))
