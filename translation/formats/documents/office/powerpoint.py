"""Finds every text of a PowerPoint file: slides, speaker notes, comments, and what layouts and masters show."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from typing import Any

from translation.errors import gettext
from translation.formats.documents.office import drawings
from translation.formats.documents.office.package import Package, Part
from translation.formats.documents.office.tables import cells_in
from translation.formats.documents.paragraphs.outline import HIDDEN, Cell, Role, list_item, stated_number
from translation.formats.documents.paragraphs.paragraph import Paragraph

_MARGINS = ("ftr", "hdr", "dt", "sldNum")  # the placeholders that repeat on every slide


class PowerPoint:
    def __init__(self, package: Package) -> None:
        self._package, self._tables = package, count()

    def paragraphs(self) -> Iterator[Paragraph]:
        package, main = self._package, self._package.main
        paragraphs: list[Paragraph] = []
        for number, listed in enumerate(main.root.iterfind("{*}sldIdLst/{*}sldId"), start=1):
            paragraphs += self._slide(
                package.part(main.link_of(listed).target),
                gettext("%(name)s, slide %(number)s") % {"name": package.name, "number": number},
            )
        label = gettext("%(name)s, a layout or master") % {"name": package.name}
        for master in package.linked(main, "slideMaster", "notesMaster", "handoutMaster"):
            for part in (master, *package.linked(master, "slideLayout")):
                paragraphs += drawings.drawn_paragraphs(part, label, _role_in_a_layout)
                paragraphs += drawings.descriptions(part, label)
        for section in main.root.iter("{*}section"):
            paragraphs += drawings.attributes(
                section, gettext("%(name)s, a section's name") % {"name": package.name}, "name"
            )
        # Footers repeat, and so does a shape that is saved a second time for older programs.
        shown = [each for each in paragraphs if each.role != HIDDEN]
        firsts = {each.text: each for each in reversed([*shown, *paragraphs])}
        for each in paragraphs:
            each.original = firsts[each.text] if each.role == HIDDEN and firsts[each.text] is not each else None
        return iter(paragraphs)

    def _slide(self, slide: Part, label: str) -> Iterator[Paragraph]:
        cells = cells_in(slide.root, self._tables, _is_header)
        role_of = partial(_role_on_a_slide, cells, _item_numbers(slide.root))
        paragraphs = drawings.drawn_paragraphs(slide, label, role_of)
        shown = sorted(paragraphs, key=lambda each: each.role.kind != "heading")  # shapes come in stacking order
        for each in [*shown, *drawings.graphics(self._package, slide, label)]:
            if slide.root.get("show") in ("0", "false") and each.role != HIDDEN:
                each.role = each.role._replace(kind="aside")
            yield each
        yield from drawings.descriptions(slide, gettext("%(place)s, a picture's description") % {"place": label})
        for notes in self._package.linked(slide, "notesSlide"):
            yield from drawings.drawn_paragraphs(notes, gettext("%(place)s, notes") % {"place": label}, _role_in_notes)
        for comments in self._package.linked(slide, "comments"):
            yield from drawings.drawn_paragraphs(
                comments, gettext("%(place)s, comments") % {"place": label}, lambda _: HIDDEN
            )
            yield from (
                drawings.plain_paragraph(each, gettext("%(place)s, comments") % {"place": label})
                for each in comments.root.iter("{*}text")
            )


def _placeholder(paragraph: Any) -> str:
    """Says what kind of placeholder the paragraph is in. It is empty for any other shape."""
    found = paragraph.find("../../{*}nvSpPr/{*}nvPr/{*}ph")
    return "" if found is None else str(found.get("type", "body"))


def _role_on_a_slide(cells: dict[Any, Cell], numbers: dict[Any, int], paragraph: Any) -> Role:
    placeholder = _placeholder(paragraph)
    if placeholder in _MARGINS or next(paragraph.iterancestors("{*}Fallback"), None) is not None:
        return HIDDEN
    if placeholder in ("title", "ctrTitle"):
        return Role("heading", 1 if placeholder == "ctrTitle" else 2)
    cell = cells.get(next(paragraph.iterancestors("{*}tc"), None))
    has = {name for name in ("buNone", "buChar", "buAutoNum") if paragraph.find(f"{{*}}pPr/{{*}}{name}") is not None}
    if "buNone" in has or not (has or placeholder in ("body", "obj")):
        return Role(cell=cell)
    return list_item(_level(paragraph), numbers.get(paragraph), cell)


def _level(paragraph: Any) -> int:
    return stated_number(next((each.get("lvl") for each in paragraph.iterchildren("{*}pPr")), None), 0) + 1


def _numbering(paragraph: Any) -> dict[str, str] | None:
    found = paragraph.find("{*}pPr/{*}buAutoNum")
    return None if found is None else dict(found.attrib)


def _item_numbers(slide: Any) -> dict[Any, int]:
    """Numbers the items of each list. Any other text, unless it is indented further, ends a list."""
    numbers: dict[Any, int] = {}
    for body in slide.iter("{*}txBody"):
        latest: dict[int, Any] = {}  # the last paragraph at each level
        for each in (each for each in body.iterchildren("{*}p") if "".join(each.itertext()).strip()):
            level = _level(each)
            if (numbering := _numbering(each)) is not None:
                goes_on = level in latest and _numbering(latest[level]) == numbering
                numbers[each] = numbers[latest[level]] + 1 if goes_on else stated_number(numbering.get("startAt"), 1)
            latest = {outer: last for outer, last in latest.items() if outer < level} | {level: each}
    return numbers


def _role_in_notes(paragraph: Any) -> Role:
    return HIDDEN if _placeholder(paragraph) in _MARGINS else Role("aside")


def _role_in_a_layout(paragraph: Any) -> Role | None:
    """A placeholder's prompt, such as "Click to add a title", is shown to no audience."""
    return HIDDEN if _placeholder(paragraph) in ("", *_MARGINS) else None


def _is_header(row: Any) -> bool:
    table = row.getparent()
    return table.find("{*}tr") is row and any(each.get("firstRow") == "1" for each in table.iterchildren("{*}tblPr"))
