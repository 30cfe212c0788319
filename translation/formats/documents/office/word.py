"""Finds every text of a Word file: body, notes, headers, comments, text boxes, lists' labels and descriptions."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from translation.errors import gettext
from translation.formats.cells import visible
from translation.formats.documents.office import drawings, tracked_changes, word_writer
from translation.formats.documents.office.package import Package, Part
from translation.formats.documents.office.tables import cells_in
from translation.formats.documents.office.word_reader import WordReader
from translation.formats.documents.office.word_styles import WordStyles
from translation.formats.documents.paragraphs.outline import HIDDEN, Role
from translation.formats.documents.paragraphs.paragraph import Paragraph
from translation.formats.documents.paragraphs.pieces import Piece, Wrapper, grouped
from translation.formats.workbook_parts import local_name
from translation.text.scripts import primary

# The parts that hold paragraphs beside the body, and what those are to a reader.
_STORIES = {"footnotes": Role("note"), "endnotes": Role("note"), "header": HIDDEN, "footer": HIDDEN, "comments": HIDDEN}
_ATTRIBUTES = {"tblCaption": "val", "tblDescription": "val", "listItem": "displayText", "hyperlink": "tooltip"}
_JAPANESE_NUMBERS = re.compile("(?P<letters>aiueo|iroha)|japanese|ideograph")


class Word:
    def __init__(self, package: Package) -> None:
        self._package, self._styles, self._tables = package, WordStyles(package), count()
        self._w = self._styles.w
        others = [(part, kind) for kind in _STORIES for part in package.linked(package.main, kind)]
        self._stories = [(package.main, ""), *others]
        self.has_tracked_changes = any(tracked_changes.has_changes(part.root) for part, _ in self._stories)

    def paragraphs(self) -> Iterator[Paragraph]:
        name, w = self._package.name, self._w
        margins = []
        for part, kind in self._stories:
            label = f"{name}, {kind}" if kind else name
            if kind in ("header", "footer"):  # each section may repeat them
                margins += self._story(part, label, HIDDEN)
            else:
                yield from self._story(part, label, _STORIES.get(kind))
        yield from drawings.once_each(iter(margins))
        for part, _ in self._stories:
            yield from drawings.graphics(self._package, part, name)
            yield from drawings.descriptions(part, gettext("%(place)s, a picture's description") % {"place": name})
            for element in part.root.iter(*(w + each for each in _ATTRIBUTES)):
                yield from drawings.attributes(element, name, w + _ATTRIBUTES[local_name(element)])
        yield from drawings.once_each(self._list_labels())

    def translate_the_rest(self, language: str) -> None:
        """A translation has its tracked changes accepted, and its lists marked as its readers would expect."""
        for part, _ in self._stories:
            tracked_changes.accept_all(part.root)
        for level in self._styles.used_levels if primary(language) != "ja" else ():
            if self._styles.value(level, "lvlText") in ("・", "･"):
                level.find(f"{self._w}lvlText").set(f"{self._w}val", "•")
            if found := _JAPANESE_NUMBERS.match(self._styles.value(level, "numFmt")):
                level.find(f"{self._w}numFmt").set(f"{self._w}val", "lowerLetter" if found["letters"] else "decimal")

    def _story(self, part: Part, label: str, own_role: Role | None) -> list[Paragraph]:
        w, reader = self._w, WordReader(part, self._styles)
        cells = cells_in(part.root, self._tables, lambda row: row.find(f"{w}trPr/{w}tblHeader") is not None)
        found: dict[Any, Paragraph] = {}
        for number, elements in enumerate(tracked_changes.accepted_paragraphs(part.root), start=1):
            holder = next(elements[-1].iterancestors(f"{w}tc", f"{w}txbxContent"), None)
            role = self._styles.role(elements[-1])._replace(cell=cells.get(holder))
            put, where = partial(_put, elements), f"{label}, paragraph {number}"
            found[elements[-1]] = Paragraph(reader.pieces(elements), put, where, own_role or role)
        self._find_originals(part.root, found)
        return list(found.values())

    def _find_originals(self, root: Any, found: dict[Any, Paragraph]) -> None:
        """A text box is saved a second time for older programs, and a table of contents repeats the headings."""
        w = self._w
        for fallback in root.iter("{*}Fallback"):
            choices = [found[each] for each in fallback.getparent().iterfind(f"{{*}}Choice//{w}p") if each in found]
            for copy in (found[each] for each in fallback.iter(f"{w}p") if each in found):
                copy.role = HIDDEN
                copy.original = next((each for each in choices if each.text == copy.text), None)
                choices = [each for each in choices if each is not copy.original]
        marked = {each.get(f"{w}name"): each.getparent() for each in root.iter(f"{w}bookmarkStart")}
        for link in root.iter(f"{w}hyperlink"):
            entry, heading = found.get(link.getparent()), found.get(marked.get(anchor := link.get(f"{w}anchor", "")))
            if anchor.startswith("_Toc") and entry and heading and entry is not heading and not heading.original:
                entry.original = heading

    def _list_labels(self) -> Iterator[Paragraph]:
        """In a label such as 第%1章, each number is read as a pair around a digit."""
        for level in self._styles.used_levels:
            if self._styles.value(level, "numFmt") != "bullet":
                pieces = [
                    Piece("text", part[1], wrappers=(Wrapper(("<number>", "</number>"), part),))
                    if at % 2
                    else Piece("text", part)
                    for at, part in enumerate(re.split(r"(%\d)", self._styles.value(level, "lvlText")))
                    if part
                ]
                yield Paragraph(pieces, partial(self._put_label, level), f"{self._package.name}, a list", HIDDEN)

    def _put_label(self, level: Any, pieces: list[Piece]) -> None:
        parts = (number.opening if number else "".join(each.text for each in own) for number, own in grouped(pieces, 0))
        level.find(f"{self._w}lvlText").set(f"{self._w}val", visible("".join(parts)))


def _put(elements: list[Any], pieces: list[Piece]) -> None:
    """A content control that is bound to data would get its old text back when Word opens the file."""
    word_writer.put(elements, pieces)
    for control in (*elements[-1].iterancestors("{*}sdt"), *elements[-1].iter("{*}sdt")):
        for binding in control.findall("{*}sdtPr/{*}dataBinding"):
            binding.getparent().remove(binding)
