"""Reads TMX in constant memory. Real exports break their own DTD, so it mends what it can and validates nothing."""

from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from lxml import etree
from lxml.etree import _Element

from translation.errors import UserError, gettext
from translation.formats.tmx.inline import describe, from_element
from translation.formats.tmx.model import HEADER_DEFAULTS, Attributes, Encoding, Header, Note, Unit, Variant
from translation.formats.tmx.schema import XML_LANG, local_name, valid_attributes
from translation.formats.tmx.segments import escape
from translation.formats.tmx.streaming import FaultError, finished_elements


def read_tmx(stream: IO[bytes], name: str) -> tuple[Header, Iterator[Unit]]:
    """Return the header, and the units as they are read. A fault raises `UserError`, perhaps after many units."""
    items: Iterator[Any] = _header_then_units(stream, name)
    return next(items), items


def _header_then_units(stream: IO[bytes], name: str) -> Iterator[Header | Unit]:
    try:
        batches = finished_elements(stream)
        first = next(batches)
        has_header = bool(first) and first[0].tag == "header"
        yield _header(first.pop(0) if has_header else etree.Element("header"))
        for elements in chain([first], batches):
            yield from map(_unit, elements)
    except etree.XMLSyntaxError as error:
        raise UserError(
            gettext("%(name)s, line %(line)s: not well-formed XML (%(reason)s).")
            % {"name": name, "line": error.lineno or 1, "reason": describe(error)}
        ) from error
    except FaultError as fault:
        raise UserError(f"{name}, {fault}") from fault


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
        raise FaultError(
            element.sourceline,
            gettext("<%(element)s> stands where a <tu> should") % {"element": local_name(str(element.tag))},
        )
    notes: list[Note] = []
    attributes = valid_attributes(element, notes)
    variants = []
    for child in element[:]:  # type: ignore[index]  # a slice is quicker than lxml's iterator
        if child.tag == "tuv":
            variants.append(_variant(child))
        else:
            _add_note(child, notes)
    if not variants:
        raise FaultError(element.sourceline, gettext("a <tu> has no <tuv>"))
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
        raise FaultError(element.sourceline, gettext("a <tuv> has no xml:lang"))
    segment = None
    for child in element[:]:  # type: ignore[index]
        if child.tag != "seg":
            _add_note(child, notes)
        elif segment is None:
            segment = from_element(child, notes) if len(child) else escape(child.text or "")
        else:
            raise FaultError(child.sourceline, gettext("a <tuv> has a second <seg>"))
    if segment is None:
        raise FaultError(element.sourceline, gettext("a <tuv> has no <seg>"))
    return Variant(language, segment, attributes, notes)


def _add_note(element: _Element, notes: list[Note]) -> None:
    if element.tag == "tu":
        raise FaultError(element.sourceline, gettext("a <tu> stands inside another element"))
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
