"""What a segment of TMX or XLIFF holds: the text that a reader sees, and tags for all the rest."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from translation.formats.documents.xml_file import Node, XmlFile
from translation.formats.tmx.segments import escape
from translation.markup import chips
from translation.markup.codes import code_pairs, is_line_break
from translation.markup.segment import Role

MOST_TAGS = 500
REMEMBERED_ROWS = 256
_PAIRED = {"g", "pc", "hi", "mrk"}  # any other element holds native code, if it holds anything
_MARKS = ("seg", "comment", "x-sdl-", "x-mq-tc", "x-mq-comment")  # how their types start
# A line break stays where it is, and so does text that would be taken for a chip.
_KEPT_TEXT = re.compile(rf"((?<!\s)[^\S\n]*\n\s*|{chips.CHIP})")

_Tag = tuple[str, Role, chips.Kind]  # its markup comes first


class Inline(NamedTuple):
    text: str  # with chips, and without the white space at its ends
    codes: Sequence[chips.Code]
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


class InlineReader:
    """Reads the segments of one file, one at a time."""

    def __init__(self, file: XmlFile) -> None:
        self._file = file
        self._coded = lru_cache(REMEMBERED_ROWS)(_coded)  # a file has the same few rows of tags again and again
        self._texts: list[str] = []  # before the first tag, and after each
        self._tags: list[_Tag] = []

    def read(self, node: Node, protection: Protection | None = None, *, keeps_marks: bool = True) -> Inline:
        """Read what an element holds, with its tracked changes as if accepted."""
        content, margins = node.content, ("", "")
        if len(content) != 1 or (isinstance(only := content[0], str) and only.strip() != only):
            content, margins = _without_margins(content)
        elif isinstance(only, str) and not (protection and protection.is_on) and _is_bare(only):  # most segments
            return Inline(only, (), only, margins)
        self._texts, self._tags = [""], []
        self._read(content, protection or Protection(), keeps_marks)
        texts, tags, words = self._texts, self._tags, "".join(self._texts)
        if not tags:
            return Inline(words, (), words, margins)
        if len(tags) > MOST_TAGS:
            return Inline(words, (), words, margins, has_too_many_tags=bool(words.strip()))
        codes, line_breaks = self._coded(tuple(tags))
        text = texts[0]
        for place, code in enumerate(codes, start=1):
            text += code.chip + texts[place]
        if line_breaks:
            # A line break parts two words, unless a space follows it and does so itself.
            breaks = {place for place in line_breaks if not texts[place + 1].startswith(" ")}
            codes = [code._replace(kind="break") if place in breaks else code for place, code in enumerate(codes)]
            text = chips.parted(text, codes)
        return Inline(text, codes, words, margins)

    def _read(self, content: Sequence[Node | str], protection: Protection, keeps_marks: bool) -> None:
        for piece in content:
            if isinstance(piece, Node):
                self._element(piece, protection, keeps_marks)
            elif protection.is_on or not _is_bare(piece):
                self._keep_apart(["", piece] if protection.is_on else _KEPT_TEXT.split(piece))
            else:
                self._texts[-1] += piece

    def _keep_apart(self, parts: list[str]) -> None:
        """The parts are text, and what must be kept as a tag, by turns."""
        for place, part in enumerate(parts):
            if place % 2 == 0:
                self._texts[-1] += part
            elif part:
                self._tags.append((escape(part), "alone", ""))
                self._texts.append("")

    def _element(self, node: Node, protection: Protection, keeps_marks: bool) -> None:
        name, attribute, between = node.name, node.unprefixed.get, self._file.between
        if name in ("sm", "em"):
            protection.follow(node)
        purpose = (attribute("mtype") or attribute("type", "")) if name == "mrk" else ""
        kind: chips.Kind = "mark" if purpose and purpose.startswith(_MARKS) else ""
        is_kept = keeps_marks or not kind
        is_pair = (
            name in _PAIRED
            and node.content
            and purpose not in ("x-sdl-deleted", "protected")
            and attribute("tctype") != "del"
            and attribute("translate") != "no"
        )
        if is_kept:
            markup = between(node.start, node.content_start if is_pair else node.end)
            self._tags.append((markup, "open" if is_pair else "alone", kind))
            self._texts.append("")
        if is_pair:
            self._read(node.content, protection, keeps_marks)
            if is_kept:
                self._tags.append((between(node.content_end, node.end), "close", kind))
                self._texts.append("")


def _is_bare(text: str) -> bool:
    """Tell quickly that a text has nothing that must be kept as a tag."""
    return "\n" not in text and "‹" not in text


def _without_margins(content: Sequence[Node | str]) -> tuple[Sequence[Node | str], tuple[str, str]]:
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


def _coded(tags: Sequence[_Tag]) -> tuple[Sequence[chips.Code], Sequence[int]]:
    """Return the codes of a row of tags, and the places of the line breaks among them."""
    markups, roles, kinds = zip(*tags, strict=True)
    line_breaks = []
    if "alone" in roles:
        roles = _with_pairs(markups, roles)
        lone = (place for place, role in enumerate(roles) if role == "alone" and not kinds[place])
        line_breaks = [place for place in lone if markups[place].isspace() or is_line_break(markups[place])]
    return tuple(map(chips.Code, chips.numbered(roles), markups, kinds)), line_breaks


def _beginnings(markups: list[str]) -> dict[int, int]:
    """memoQ renumbers the halves of a pair that a tracked change touches, so only their native code joins them."""
    pairs = code_pairs(markups)
    paired = {*pairs, *pairs.values()}
    left = [each if each.startswith(("<bpt", "<ept")) and at not in paired else "" for at, each in enumerate(markups)]
    return pairs | code_pairs([each and f"<ph{each[4:]}" for each in left]) if any(left) else pairs


def _with_pairs(markups: Sequence[str], roles: Sequence[Role]) -> tuple[Role, ...]:
    """Codes such as <bpt> and <ept> open and close like other tags, where they nest with them."""
    beginnings = _beginnings([markup if role == "alone" else "" for markup, role in zip(markups, roles, strict=True)])
    firsts, unclosed, paired = set(beginnings.values()), [], list(roles)
    for place, role in enumerate(roles):
        if role == "open" or place in firsts:
            unclosed.append(place)
        elif role == "close":
            while unclosed.pop() in firsts:  # one that is still open here stays alone
                pass
        elif unclosed and unclosed[-1] == beginnings.get(place):
            paired[unclosed.pop()], paired[place] = "open", "close"
        elif beginnings.get(place) in unclosed:
            unclosed.remove(beginnings[place])
    return tuple(paired)
