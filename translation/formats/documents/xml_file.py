"""An XML file whose elements know their bytes, so that some can be changed and every other byte kept.

It is read with Expat, since lxml cannot say where an element lies. Expat fetches nothing, and entities are refused.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple, NoReturn
from xml.parsers import expat

from translation.errors import UserError, gettext
from translation.formats.tmx.segments import format_attributes
from translation.formats.xml_encoding import encoding_of
from translation.formats.xml_faults import ENDS_EARLY, other_kind

DEEPEST = 100
CHUNK_BYTES = 4096  # so few nodes live at once that the garbage collector seldom runs
TELLING_BYTES = 65_536  # enough to say what kind of file it is
_PREDEFINED = {"lt", "gt", "amp", "apos", "quot"}  # which a file that embeds TMX's DTD declares again
_AT_THE_END = {
    expat.errors.XML_ERROR_NO_ELEMENTS,
    expat.errors.XML_ERROR_UNCLOSED_TOKEN,
    expat.errors.XML_ERROR_PARTIAL_CHAR,
    expat.errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
}
_START_TAG = re.compile(rb"""<[^>"']*(?:(?:"[^"]*"|'[^']*')[^>"']*)*>""")
_ATTRIBUTE = re.compile(r"""\s+([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')""")
_LEADING = re.compile(rb"(?:\xef\xbb\xbf)?\s*")  # XML forbids blank lines at the top, and templates leave them


@dataclass(eq=False, slots=True)
class Node:
    """An element, with the places of its bytes. Those that few readers need are found when they are asked for."""

    tag: str  # as written, with any prefix
    name: str  # without it
    attributes: dict[str, str]
    unprefixed: dict[str, str]  # the same, by their names alone
    data: bytes = field(repr=False)  # the whole file
    line: int
    start: int
    content: "Sequence[Node | str]" = ()
    content_end: int = 0  # where its end tag starts, or where it ends if it closes itself
    parent: "Node | None" = None  # None inside an element that was asked for, so that no cycle waits for the collector

    @property
    def content_start(self) -> int:
        written = _START_TAG.match(self.data, self.start)
        assert written is not None
        return written.end()

    @property
    def end(self) -> int:
        if not self.content and self.data.endswith(b"/>", self.start, self.content_end):
            return self.content_end
        return self.data.index(b">", self.content_end) + 1

    def get(self, name: str) -> str:
        """Return an attribute, whatever its prefix."""
        return self.unprefixed.get(name, "")

    def mentions(self, name: bytes) -> bool:
        """Tell quickly whether a name is written anywhere in the element, and so whether a search could find it."""
        return self.data.find(name, self.start, self.content_end) >= 0

    def children(self, name: str = "") -> list["Node"]:
        return [each for each in self.content if isinstance(each, Node) and name in ("", each.name)]

    def child(self, name: str) -> "Node | None":
        return self.first_children().get(name)

    def first_children(self) -> dict[str, "Node"]:
        """Return the first child of each name."""
        found = {}
        for each in reversed(self.content):
            if isinstance(each, Node):
                found[each.name] = each
        return found

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent


class Edit(NamedTuple):
    start: int
    end: int
    xml: str


class XmlFile:
    def __init__(self, file: IO[bytes], name: str) -> None:
        self.name = name
        file.seek(0)
        data = file.read()
        try:
            self._encoding = encoding_of(data)
            self._data = data if self._encoding == "utf-8" else data.decode(self._encoding).encode()
        except (LookupError, UnicodeError) as error:
            raise UserError(
                gettext("%(name)s is cut off, or not in the encoding that it declares. Save it as UTF-8.")
                % {"name": name}
            ) from error

    def elements(self, root: str, names: Collection[str], other_roots: Collection[str] = ()) -> Iterator[Node]:
        """Yield each element of these names as soon as it is read whole. Its ancestors have only their start tags."""
        builder = _Builder(self._data, self.name, [root, *other_roots], names)
        if kind := other_kind(self._data[:TELLING_BYTES], root.upper()):
            builder.refuse(kind)
        try:
            start, size = builder.skipped, CHUNK_BYTES
            while start < len(self._data):
                builder.parser.Parse(self._data[start : (start := start + size)])
                size = CHUNK_BYTES if builder.finished else 2 * size  # Expat reads a long tag anew with each chunk
                yield from builder.finished
                builder.finished.clear()
            builder.parser.Parse(b"", True)
        except expat.ExpatError as error:
            reason = expat.ErrorString(error.code)
            builder.refuse(
                gettext(ENDS_EARLY)
                if reason in _AT_THE_END
                else gettext("not well-formed XML (%(reason)s)") % {"reason": reason}
            )
        yield from builder.finished

    def between(self, start: int, end: int, edits: Collection[Edit] = ()) -> str:
        return (b"".join(self._edited(start, end, sorted(edits))) if edits else self._data[start:end]).decode()

    def with_attributes(self, node: Node, attributes: Mapping[str, str]) -> Edit:
        """Rewrite a node's start tag with these attributes set. An empty value removes one."""
        tag = self.between(node.start, node.content_start)
        tag = _ATTRIBUTE.sub(lambda found: "" if found[1] in attributes else found[0], tag)
        ending = "/>" if tag.endswith("/>") else ">"
        added = format_attributes({name: value for name, value in attributes.items() if value})
        return Edit(node.start, node.content_start, tag.removesuffix(ending).rstrip() + added + ending)

    def with_content(self, node: Node, xml: str, attributes: Mapping[str, str] | None = None) -> Edit:
        tag = self.with_attributes(node, attributes).xml if attributes else self.between(node.start, node.content_start)
        return Edit(node.start, node.end, f"{re.sub('/>$', '>', tag)}{xml}</{node.tag}>")

    def after(self, node: Node, xml: str) -> Edit:
        """Insert a new sibling, indented as the node is."""
        before = self._data[max(node.start - 200, 0) : node.start]
        return Edit(node.end, node.end, before[len(before.rstrip()) :].decode() + xml)

    def write(self, out: IO[bytes], edits: Iterable[Edit]) -> None:
        """The edits are in the order of the file."""
        for piece in self._edited(0, len(self._data), edits):
            out.write(
                piece if self._encoding == "utf-8" else piece.decode().encode(self._encoding, "xmlcharrefreplace")
            )

    def _edited(self, position: int, end: int, edits: Iterable[Edit]) -> Iterator[bytes]:
        for edit in edits:
            yield self._data[position : edit.start] + edit.xml.encode()
            position = edit.end
        yield self._data[position:end]


class _Builder:
    def __init__(self, data: bytes, name: str, roots: Sequence[str], names: Collection[str]) -> None:
        self._data, self._name, self._roots, self._names = data, name, roots, names
        self.skipped = leading.end() if (leading := _LEADING.match(data)) else 0
        self._skipped_lines = data.count(b"\n", 0, self.skipped)
        self._open: list[Node] = []
        self._wanted: Node | None = None
        # The contents of all the open elements lie in one list, which Expat can add text to with no call to Python.
        self._pieces: list[Node | str] = []
        self._firsts: list[int] = []  # where each open element's contents begin in it
        self.finished: list[Node] = []
        self.parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._pieces.append
        parser.EntityDeclHandler = self._declared
        parser.SkippedEntityHandler = lambda name, _: self.refuse(
            gettext("the entity %(entity)s is not defined") % {"entity": name}
        )

    def refuse(self, reason: str) -> NoReturn:
        raise UserError(
            gettext("%(name)s, line %(line)s: %(reason)s.")
            % {"name": self._name, "line": self.parser.CurrentLineNumber + self._skipped_lines, "reason": reason}
        )

    def _declared(self, name: str, is_parameter: bool, *details: Any) -> None:
        if not is_parameter and name not in _PREDEFINED:  # Expat never expands the others
            self.refuse(
                gettext("the DOCTYPE declares the entity %(entity)s, and none is ever expanded") % {"entity": name}
            )

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name, unprefixed = tag.rpartition(":")[2] if ":" in tag else tag, attributes
        if attributes and ":" in "".join(attributes):
            unprefixed = {key.rpartition(":")[2]: value for key, value in reversed(attributes.items())}
        line, start = self.parser.CurrentLineNumber + self._skipped_lines, self.parser.CurrentByteIndex + self.skipped
        node = Node(tag, name, attributes, unprefixed, self._data, line, start)
        if len(self._open) == DEEPEST:
            self.refuse(gettext("elements are nested more than %(depth)s deep") % {"depth": DEEPEST})
        if self._wanted:
            self._pieces.append(node)
        else:
            if self._open:
                node.parent = self._open[-1]
            elif name not in self._roots:
                self.refuse(
                    gettext("this is not %(format)s, since it starts with <%(element)s>")
                    % {"format": self._roots[0].upper(), "element": name}
                )
            if name in self._names:
                self._wanted = node
        self._open.append(node)
        self._firsts.append(len(self._pieces))

    def _end(self, tag: str) -> None:
        node, first = self._open.pop(), self._firsts.pop()
        node.content = self._pieces[first:]
        del self._pieces[first:]
        node.content_end = self.parser.CurrentByteIndex + self.skipped
        if node is self._wanted:
            self.finished.append(node)
            self._wanted = None
