"""Writes TMX 1.4b, a unit at a time."""

from collections.abc import Iterable, Iterator, Sequence

from translation.formats.tmx.model import Encoding, Header, Note, Unit, Variant
from translation.formats.tmx.segments import NOT_XML, escape, format_attributes

PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n<tmx version="1.4">\n'


def write_tmx(header: Header, units: Iterable[Unit]) -> Iterator[str]:
    """Yield the file in pieces, to be encoded as UTF-8."""
    yield PROLOGUE
    content = _notes(header.notes, "    ") + "".join(map(_encoding, header.encodings))
    yield f"  <header{format_attributes(header.attributes)}>\n{content}  </header>\n  <body>\n"
    yield from map(_unit, units)
    yield "  </body>\n</tmx>\n"


def _unit(unit: Unit) -> str:
    content = _notes(unit.notes, "      ") + "".join(map(_variant, unit.variants))
    # Segments have placeholders for these characters. A note or an author's name can only have a space.
    return NOT_XML.sub(" ", f"    <tu{format_attributes(unit.attributes)}>\n{content}    </tu>\n")


def _variant(variant: Variant) -> str:
    attributes = format_attributes({"xml:lang": variant.language} | variant.attributes)
    notes = _notes(variant.notes, "        ")
    return f"      <tuv{attributes}>\n{notes}        <seg>{variant.segment}</seg>\n      </tuv>\n"


def _notes(notes: Sequence[Note], indent: str) -> str:
    lines = ""
    for element, attributes, text in notes:
        lines += f"{indent}<{element}{format_attributes(attributes)}>{escape(text)}</{element}>\n"
    return lines


def _encoding(encoding: Encoding) -> str:
    maps = "".join(f"      <map{format_attributes(attributes)}/>\n" for attributes in encoding.maps)
    return f"    <ude{format_attributes(encoding.attributes)}>\n{maps}    </ude>\n"
