"""A segment: plain text, and the tags that stand between its characters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from xml.sax.saxutils import escape

from translation.text.spans import Span

# The controls, surrogates and non-characters that XML 1.0 forbids, even as entities.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Role = Literal["open", "close", "alone"]


class Tag(NamedTuple):
    offset: int  # in the segment's text
    markup: str  # as written; for a native code such as <ph>&lt;br&gt;</ph>, the whole element
    role: Role = "alone"


@dataclass(frozen=True, eq=False)
class Element:
    """A pair of tags with the elements between them, or a tag that stands alone."""

    opening: Tag
    closing: Tag | None = None
    children: tuple["Element", ...] = ()

    @property
    def span(self) -> Span:
        return Span(self.opening.offset, (self.closing or self.opening).offset)

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Segment:
    text: str
    tags: tuple[Tag, ...] = ()  # in the order written; pairs nest
    strays: tuple[str, ...] = field(default=(), compare=False)  # broken markup, which was read as text

    @property
    def xml(self) -> str:
        """Write the segment as a well-formed fragment."""
        pieces = []
        position = 0
        for tag in self.tags:
            pieces += [escaped(self.text[position : tag.offset]), tag.markup]
            position = tag.offset
        return "".join(pieces) + escaped(self.text[position:])

    @property
    def root(self) -> Element:
        """Return the whole segment, as a pair of tags with no markup."""
        openings = []
        levels: list[list[Element]] = [[]]
        for tag in self.tags:
            if tag.role == "open":
                openings.append(tag)
                levels.append([])
            else:
                element = Element(openings.pop(), tag, tuple(levels.pop())) if tag.role == "close" else Element(tag)
                levels[-1].append(element)
        return Element(Tag(0, "", "open"), Tag(len(self.text), "", "close"), tuple(levels[0]))

    @property
    def elements(self) -> list[Element]:
        """List the elements at every depth, in the order in which they open."""
        return list(self.root.walk())[1:]


def escaped(text: str) -> str:
    """Escape text for XML. A character that XML cannot hold, such as Word's line break U+000B, becomes a space."""
    return escape(_NOT_IN_XML.sub(" ", text))
