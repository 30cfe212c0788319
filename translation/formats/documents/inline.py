"""What a segment of TMX or XLIFF holds: the text that a reader sees, and tags for all the rest."""

import re
from typing import NamedTuple

from translation.formats.documents.xml_file import Node, XmlFile
from translation.formats.tmx.segments import escape
from translation.markup import chips
from translation.markup.codes import code_pairs, is_line_break
from translation.markup.segment import Role, Segment, Tag

MOST_TAGS = 500
_PAIRED = {"g", "pc", "hi", "mrk"}  # any other element holds native code, if it holds anything
_MARKS = ("seg", "comment", "x-sdl-", "x-mq-tc", "x-mq-comment")  # how their types start
# A line break stays where it is, and so does text that would be taken for a chip.
_KEPT_TEXT = re.compile(rf"((?<!\s)[^\S\n]*\n\s*|{chips.CHIP})")


class Inline(NamedTuple):
    text: str  # with chips, and without the white space at its ends
    codes: list[chips.Code]
    words: str  # the text alone
    margins: tuple[str, str]  # that white space
    has_too_many_tags: bool = False  # so it has no chips, and must be left as it is

    @property
    def has_words(self) -> bool:
        return bool(self.words.strip()) and not self.has_too_many_tags

    def source_xml(self, text: str) -> str:
        return chips.to_xml(text, self.codes).join(self.margins)

    def target_xml(self, text: str) -> str:
        return chips.to_xml(*chips.for_translation(text, self.codes)).join(self.margins)


class Protection:
    """XLIFF 2.0 can turn translation off in one segment, and on again in a later one."""

    def __init__(self, *, is_on: bool = False) -> None:
        self._stretches = {"": is_on}
        self.is_on = is_on

    def follow(self, node: Node) -> None:
        """Take account of an `sm` or an `em`."""
        if node.name == "em":
            self._stretches.pop(node.get("startRef"), None)
        elif node.get("translate"):
            self._stretches[node.get("id")] = node.get("translate") == "no"
        self.is_on = next(reversed(self._stretches.values()), False)


def read_inline(file: XmlFile, node: Node, protection: Protection | None = None, *, keeps_marks: bool = True) -> Inline:
    """Read what an element holds, with its tracked changes as if accepted."""
    content, margins = _without_margins(node.content)
    reader = _Reader(file, protection or Protection(), keeps_marks)
    reader.read(content)
    if not reader.tags:
        return Inline(reader.text, [], reader.text, margins)
    if len(reader.tags) > MOST_TAGS:
        return Inline(reader.text, [], reader.text, margins, has_too_many_tags=bool(reader.text.strip()))
    segment = Segment(reader.text, _with_pairs(reader.tags) if reader.has_codes else tuple(reader.tags))
    text, codes = chips.chipped(segment, _breaks(segment) | reader.kinds if reader.has_codes else reader.kinds)
    return Inline(chips.parted(text, codes), codes, reader.text, margins)


def _breaks(segment: Segment) -> dict[int, chips.Kind]:
    """Return the line breaks that no space follows, by their places."""
    text, tags = segment.text, segment.tags
    return {
        place: "break"
        for place, (tag, following) in enumerate(zip(tags, [*tags[1:], None], strict=False))
        if tag.role == "alone"
        and (tag.markup.isspace() or is_line_break(tag.markup))
        and (not text.startswith(" ", tag.offset) or (following and following.offset == tag.offset))
    }


def _without_margins(content: list[Node | str]) -> tuple[list[Node | str], tuple[str, str]]:
    joined: list[Node | str] = [""]  # texts and elements by turns
    for piece in content:
        if isinstance(piece, str):
            joined[-1] = f"{joined[-1]}{piece}"
        else:
            joined += piece, ""
    first = str(joined[0])
    joined[0] = first.lstrip()
    last = str(joined[-1])
    joined[-1] = last.rstrip()
    if joined[0] == first and joined[-1] == last:
        return joined, ("", "")
    return joined, (escape(first[: len(first) - len(first.lstrip())]), escape(last[len(last.rstrip()) :]))


class _Reader:
    def __init__(self, file: XmlFile, protection: Protection, keeps_marks: bool) -> None:
        self._file, self._protection, self._keeps_marks = file, protection, keeps_marks
        self.text = ""
        self.tags: list[Tag] = []
        self.kinds: dict[int, chips.Kind] = {}
        self.has_codes = False  # tags that stand alone, or seem to

    def read(self, content: list[Node | str]) -> None:
        for piece in content:
            if isinstance(piece, Node):
                self._element(piece)
            elif self._protection.is_on or "\n" in piece or "‹" in piece:
                self._keep_apart(piece)
            else:
                self.text += piece

    def _keep_apart(self, text: str) -> None:
        for place, part in enumerate(["", text] if self._protection.is_on else _KEPT_TEXT.split(text)):
            if place % 2 == 0:
                self.text += part
            elif part:
                self._tag(escape(part), "alone")

    def _element(self, node: Node) -> None:
        if node.name in ("sm", "em"):
            self._protection.follow(node)
        kind = (node.get("mtype") or node.get("type")) if node.name == "mrk" else ""
        is_deleted = kind == "x-sdl-deleted" or node.get("tctype") == "del"
        is_protected = kind == "protected" or node.get("translate") == "no"
        if node.name in _PAIRED and node.content and not is_deleted and not is_protected:
            self._tag(self._file.between(node.start, node.content_start), "open", kind)
            self.read(node.content)
            self._tag(self._file.between(node.content_end, node.end), "close", kind)
        else:
            self._tag(self._file.between(node.start, node.end), "alone", kind)

    def _tag(self, markup: str, role: Role, kind: str = "") -> None:
        if kind and kind.startswith(_MARKS):
            if not self._keeps_marks:
                return
            self.kinds[len(self.tags)] = "mark"
        self.has_codes |= role == "alone"
        self.tags.append(Tag(len(self.text), markup, role))


def _beginnings(markups: list[str]) -> dict[int, int]:
    """memoQ renumbers the halves of a pair that a tracked change touches, so only their native code joins them."""
    pairs = code_pairs(markups)
    paired = {*pairs, *pairs.values()}
    left = [each if each.startswith(("<bpt", "<ept")) and at not in paired else "" for at, each in enumerate(markups)]
    return pairs | code_pairs([each and f"<ph{each[4:]}" for each in left]) if any(left) else pairs


def _with_pairs(tags: list[Tag]) -> tuple[Tag, ...]:
    """Codes such as <bpt> and <ept> open and close like other tags, where they nest with them."""
    beginnings = _beginnings([tag.markup if tag.role == "alone" else "" for tag in tags])
    firsts, unclosed = set(beginnings.values()), []
    for place, tag in enumerate(list(tags)):
        if tag.role == "open" or place in firsts:
            unclosed.append(place)
        elif tag.role == "close":
            while unclosed.pop() in firsts:  # one that is still open here stays alone
                pass
        elif unclosed and unclosed[-1] == beginnings.get(place):
            first = unclosed.pop()
            tags[first], tags[place] = tags[first]._replace(role="open"), tag._replace(role="close")
        elif beginnings.get(place) in unclosed:
            unclosed.remove(beginnings[place])
    return tuple(tags)
