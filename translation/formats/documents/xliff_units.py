"""What is read from an XLIFF file, and written back to."""

from typing import NamedTuple

from translation.formats.documents.inline import Inline
from translation.formats.documents.xliff_status import Status
from translation.formats.documents.xml_file import Node


class Segment(NamedTuple):
    source: Node
    target: Node | None
    inline: Inline  # of its source, with any extra codes of its target
    translation: str  # what its target holds, in those chips
    status: Status


class Holder(NamedTuple):
    """A `trans-unit` of 1.2, or a `segment` of 2.0: what has one source and one target."""

    node: Node
    source: Node  # its `seg-source`, if it has one
    target: Node | None
    segments: list[Segment]  # those that are not locked
    is_followed: bool  # by another `segment` of its unit, with no white space between them
    file: Node  # the element that names its languages
    language: str  # of its target


def marked(node: Node) -> list[Node]:
    """Return the segments that are marked in an element, at any depth."""
    found = []
    for each in node.content:
        if isinstance(each, Node):
            found += [each] if each.get("mtype") == "seg" else marked(each)
    return found


def target_attribute(file: Node) -> str:
    return "trgLang" if file.get("srcLang") else "target-language"
