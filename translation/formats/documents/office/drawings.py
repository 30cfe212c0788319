"""Text in DrawingML, which slides, charts and SmartArt share, and the descriptions of pictures."""

import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from typing import Any

from lxml import etree

from translation.formats.cells import visible
from translation.formats.documents.office.looks import ASIAN_FONT, LATIN_FONT, Look, office_language, with_styles
from translation.formats.documents.office.package import Package, Part, namespace_of
from translation.formats.documents.paragraphs.outline import HIDDEN, Role
from translation.formats.documents.paragraphs.paragraph import Paragraph
from translation.formats.documents.paragraphs.pieces import Piece, Wrapper, grouped, lines_of, wordless
from translation.formats.workbook_parts import local_name
from translation.text.scripts import is_spaced

_NAMESPACES = ("{http://schemas.openxmlformats.org/drawingml/2006/main}", "{http://purl.oclc.org/ooxml/drawingml/main}")
_DESCRIPTIONS = {"docPr": ("title", "descr"), "cNvPr": ("title", "descr"), "shape": ("alt",), "textpath": ("string",)}
_DESCRIPTIONS |= {"hlinkClick": ("tooltip",)}
_SEEN = {"b": "b", "i": "i", "u": "u", "strike": "s", "sz": "sz", "cap": "cap"}
_SEEN_CHILDREN = {"highlight": "mark", "latin": LATIN_FONT, "ea": ASIAN_FONT, "solidFill": "fill", "gradFill": "fill"}
_OFF = {"0", "false", "none", "noStrike"}
_USUAL = re.compile(r"(?:\+mn-\w\w|tx1|dk1|000000)$")  # the theme's own font and colour
Roles = Callable[[Any], Role | None]  # a paragraph that has no role is not read


def drawn_paragraphs(part: Part, label: str, role_of: Roles = lambda _: Role()) -> Iterator[Paragraph]:
    for element in part.root.iter(*(f"{a}p" for a in _NAMESPACES)):
        if role := role_of(element):
            pieces = [piece for child in element for piece in _pieces(child)]
            # Only where a heading or a table's style makes text bold can "not bold" be seen.
            look_of = partial(_look, part, may_be_bold=role.kind == "heading" or role.cell is not None)
            yield Paragraph(with_styles(pieces, look_of), partial(_put, element), label, role)


def descriptions(part: Part, label: str) -> Iterator[Paragraph]:
    """A picture may hold its description several times, for programs of different ages."""
    found = part.root.iter(*(f"{{*}}{name}" for name in _DESCRIPTIONS))
    return once_each(text for each in found for text in attributes(each, label, *_DESCRIPTIONS[local_name(each)]))


def graphics(package: Package, part: Part, label: str) -> Iterator[Paragraph]:
    """Yields the text of the charts and SmartArt that a part shows."""
    for chart in package.linked(part, "chart", "chartEx"):
        for each in (chart, *package.linked(chart, "chartUserShapes")):
            yield from drawn_paragraphs(each, f"{label}, chart")
        values = [*chart.root.iterfind(".//{*}pt/{*}v"), *chart.root.iterfind(".//{*}tx/{*}v")]
        values = [each for each in values if next(each.iterancestors("{*}numCache", "{*}numLit"), None) is None]
        values += [*chart.root.iterfind(".//{*}strDim//{*}pt"), *chart.root.iterfind(".//{*}txData/{*}v")]
        yield from once_each(plain_paragraph(each, f"{label}, chart") for each in values)
    # SmartArt holds its text twice: as data, and as it was last drawn.
    diagrams = package.linked(part, "diagramData", "diagramDrawing")
    yield from once_each(paragraph for each in diagrams for paragraph in drawn_paragraphs(each, f"{label}, SmartArt"))


def attributes(element: Any, label: str, *keys: str) -> Iterator[Paragraph]:
    for key in filter(element.get, keys):
        yield Paragraph(lines_of(element.get(key)), partial(_put_plain, partial(element.set, key)), label, HIDDEN)


def plain_paragraph(element: Any, label: str) -> Paragraph:
    put = partial(_put_plain, partial(setattr, element, "text"))
    return Paragraph(lines_of(element.text or ""), put, label, HIDDEN)


def once_each(paragraphs: Iterator[Paragraph]) -> Iterator[Paragraph]:
    """Makes each paragraph a copy of the first that says the same, so that it is revised and translated once."""
    firsts: dict[str, Paragraph] = {}
    for paragraph in paragraphs:
        if (first := firsts.setdefault(paragraph.text, paragraph)) is not paragraph:
            paragraph.original, paragraph.role = first, HIDDEN
        yield paragraph


def set_language(root: Any, language: str) -> None:
    for a in _NAMESPACES:
        for run in root.iter(f"{a}r", f"{a}fld"):
            if run.find(f"{a}rPr") is None:
                run.insert(0, etree.Element(f"{a}rPr"))
        for bullet in root.iterfind(f".//{a}buChar[@char='・']") if is_spaced(language) else ():
            bullet.set("char", "•")
        for properties in root.iter(f"{a}rPr", f"{a}endParaRPr"):
            properties.set("lang", office_language(language))
            properties.attrib.pop("err", None)  # the source's spelling was doubted


def _pieces(child: Any) -> Iterator[Piece]:
    name = local_name(child)
    if name == "r":
        for at, part in enumerate(re.split("(\t+)", child.findtext("{*}t") or "")):
            if part:
                yield wordless("end", child, part) if at % 2 else Piece("text", part, child)
    elif name == "fld" and any(map(str.isalnum, text := child.findtext("{*}t") or "")):
        yield Piece("text", text, child, wrappers=(Wrapper(("<field>", "</field>"), child),))
    elif name not in ("pPr", "endParaRPr"):
        yield wordless("break" if name == "br" else "object", child, f"<{name}/>")


def _look(part: Part, piece: Piece, *, may_be_bold: bool) -> Look:
    if (properties := piece.native.find("{*}rPr")) is None:
        return Look(None, frozenset())
    seen = {name: value for key, name in _SEEN.items() if (value := properties.get(key, "0")) not in _OFF}
    if may_be_bold and properties.get("b") in _OFF:
        seen["not bold"] = "1"
    if (height := properties.get("baseline", "0")).rstrip("%") != "0":
        seen["sub" if height.startswith("-") else "sup"] = "1"
    for child in properties:
        name = local_name(child)
        value = child.get("typeface") or " ".join(value for each in child.iter() for value in each.values())
        if name == "hlinkClick":
            seen["a"] = part.link_of(child).target or value
        elif name in _SEEN_CHILDREN and not _USUAL.match(value):
            seen[_SEEN_CHILDREN[name]] = value
    return Look(properties, frozenset(seen.items()))


def _put(paragraph: Any, pieces: list[Piece]) -> None:
    new = []
    for field, group in grouped(pieces, 0):
        if field:
            new.append(copy := deepcopy(field.opening))
            copy.find("{*}t").text = visible("".join(piece.text for piece in group if piece.kind == "text"))
        new += [_element(paragraph, each) for each in group if not (each.kind == "text" and (field or not each.text))]
    ends = [[child for child in paragraph if local_name(child) == name] for name in ("pPr", "endParaRPr")]
    paragraph[:] = [*ends[0], *(each for each in new if each is not None), *ends[1]]


def _element(paragraph: Any, piece: Piece) -> Any:
    if piece.kind != "text" and not piece.label.isspace():
        return deepcopy(piece.native)
    a = namespace_of(paragraph)
    properties: Any = piece.style and piece.style.opening if piece.native is None else piece.native.find(f"{a}rPr")
    run = etree.Element(f"{a}r")
    run.extend([] if properties is None else [deepcopy(properties)])
    etree.SubElement(run, f"{a}t").text = visible(piece.label or piece.text)
    return run


def _put_plain(set_text: Callable[[str], None], pieces: list[Piece]) -> None:
    set_text(visible("".join(piece.text if piece.kind == "text" else piece.native or "" for piece in pieces)))
