import io

from lxml import etree

from translation.formats.tmx.reader import read_tmx
from translation.formats.tmx.writer import write_tmx


def tmx(*units, header='srclang="ja"', doctype=""):
    """The first unit is on line 5."""
    lines = ['<?xml version="1.0"?>', f'{doctype}<tmx version="1.4">', f"<header {header}/>", "<body>", *units]
    return "\n".join([*lines, "</body></tmx>"])


def tu(attributes="", **segments):
    variants = "".join(f'<tuv xml:lang="{tag}"><seg>{segment}</seg></tuv>' for tag, segment in segments.items())
    return f"<tu {attributes}>{variants}</tu>"


def read(content):
    header, units = read_tmx(io.BytesIO(content if isinstance(content, bytes) else content.encode()), "a.tmx")
    return header, list(units)


def written(header, units):
    return "".join(write_tmx(header, units))


def dtd_faults(shared, content):
    dtd = etree.DTD(shared / "data/tmx/dtd/tmx14.dtd")
    dtd.validate(etree.fromstring(content.encode()))
    return [entry.message for entry in dtd.error_log]
