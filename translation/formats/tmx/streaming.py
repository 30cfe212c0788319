"""The XML of a TMX file, an element at a time, with no entity expanded and nothing fetched."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO, Any

from lxml import etree
from lxml.etree import _Element

from translation.errors import gettext
from translation.formats.tmx.schema import local_name
from translation.formats.xml_encoding import encoding_of
from translation.formats.xml_faults import ENDS_EARLY, other_kind

CHUNK_BYTES, TAIL_BYTES = 32_768, 200
TMX_OWN_ENTITIES = {"lt", "gt", "amp", "apos", "quot", "segtypes"}  # declared by files that embed the DTD
_LATE_DECLARATION = re.compile(rb"\A(\s+)(<\?xml[^>]*>)")  # XML forbids blank lines above it, and templates leave them


class FaultError(Exception):
    def __init__(self, line: Any, reason: str) -> None:
        super().__init__(gettext("line %(line)s: %(reason)s.") % {"line": line or 1, "reason": reason})


def finished_elements(stream: IO[bytes]) -> Iterator[list[_Element]]:
    """The header and the body's children, a chunk's worth at a time, each dropped from the tree once it is used."""
    chunks = _in_utf_8(stream)
    parser: Any = etree.XMLPullParser(  # never add `collect_ids=False`, with which libxml2 loads the DTD regardless
        encoding="utf-8",
        events=("start",),
        tag="{*}body",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    body, tail = None, b""
    chunk = _LATE_DECLARATION.sub(rb"\2\1", next(chunks, b"").removeprefix(codecs.BOM_UTF8))
    if kind := other_kind(chunk, "TMX"):
        raise FaultError(1, kind)
    while True:
        parser.feed(chunk)
        root = None if chunk else _closed(parser, tail)
        tail = (tail + chunk[-TAIL_BYTES:])[-TAIL_BYTES:]
        for entry in parser.feed_error_log.filter_types([etree.ErrorTypes.WAR_UNDECLARED_ENTITY]):
            raise FaultError(
                entry.line, gettext("%(reason)s. Write the character itself") % {"reason": entry.message.strip()}
            )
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
        chunk = next(chunks, b"")


def _closed(parser: Any, tail: bytes) -> _Element:
    """Return the root, once the last bytes of the file have been read."""
    try:
        return parser.close()
    except etree.XMLSyntaxError as error:
        if b"tmx>" in tail:
            raise
        raise FaultError(error.lineno, gettext(ENDS_EARLY)) from error


def _in_utf_8(stream: IO[bytes]) -> Iterator[bytes]:
    first = stream.read(CHUNK_BYTES)
    chunks, line = chain([first], iter(partial(stream.read, CHUNK_BYTES), b"")), 1
    try:
        if (encoding := encoding_of(first)) == "utf-8":
            yield from chunks
            return
        for text in codecs.iterdecode(chunks, encoding):
            line += text.count("\n")
            yield text.encode()
    except (LookupError, UnicodeError) as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].decode(encoding, "replace").count("\n")
        raise FaultError(
            line, gettext("it is cut off, or not in the encoding that it declares. Save it as UTF-8")
        ) from error


def _check_start(root: _Element, body: _Element | None) -> list[_Element]:
    """What stands before the body, if this is a TMX file that is safe to read."""
    if local_name(root.tag) != "tmx":
        raise FaultError(
            root.sourceline,
            gettext("this is not TMX, since it starts with <%(element)s>") % {"element": local_name(root.tag)},
        )
    if body is None or body.getparent() is not root:
        raise FaultError(root.sourceline, gettext("<tmx> has no <body>"))
    dtd: Any = root.getroottree().docinfo.internalDTD
    for entity in dtd.iterentities() if dtd else ():
        if entity.name not in TMX_OWN_ENTITIES:
            raise FaultError(
                root.sourceline,
                gettext("the DOCTYPE declares the entity %(entity)s, and none is ever expanded")
                % {"entity": entity.name},
            )
    return list(root)[: root.index(body)]


def _check_end(root: _Element, body: _Element | None) -> None:
    if body is None:
        _check_start(root, body)
    elif (extra := body.getnext()) is not None:
        raise FaultError(
            extra.sourceline, gettext("<%(element)s> stands after the <body>") % {"element": local_name(extra.tag)}
        )


def _without_namespace(elements: list[_Element], body: _Element) -> list[_Element]:
    if namespace := body.tag.removesuffix("body"):
        for element in elements:
            for inner in element.iter(f"{namespace}*"):
                inner.tag = local_name(inner.tag)
    return elements
