"""Writes pieces back into a Word paragraph, and marks a part with its new language."""

from copy import deepcopy
from typing import Any

from lxml import etree

from translation.formats.cells import visible
from translation.formats.documents.office.looks import office_language
from translation.formats.documents.office.package import namespace_of
from translation.formats.documents.office.word_reader import Held
from translation.formats.documents.paragraphs.pieces import Piece, grouped
from translation.formats.workbook_parts import local_name
from translation.text.scripts import script_of

PRESERVE_SPACE = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
_AFTER_LANGUAGE = ("eastAsianLayout", "specVanish", "oMath", "rPrChange")  # the schema fixes the order of properties


def put(paragraphs: list[Any], pieces: list[Piece]) -> None:
    """Where a tracked change has joined several paragraphs, only the last is left."""
    *joined, paragraph = paragraphs
    old = [child for child in paragraph if local_name(child) != "pPr"]
    _write(paragraph, pieces, 0)
    for element in (*old, *joined):
        element.getparent().remove(element)


def set_language(root: Any, language: str) -> None:
    w, script = namespace_of(root), script_of(language)
    is_asian = script in ("CJK", "HANGUL")
    for run in [text.getparent() for text in root.iter(f"{w}t")]:
        if (properties := run.find(f"{w}rPr")) is None:
            run.insert(0, properties := etree.Element(f"{w}rPr"))
        if (marked := properties.find(f"{w}lang")) is None:
            later = [each for each in properties if local_name(each) in _AFTER_LANGUAGE or namespace_of(each) != w]
            properties.insert(len(properties) - len(later), marked := etree.Element(f"{w}lang"))
        for key in ["val", *["eastAsia"] * is_asian, *["bidi"] * (script in ("ARABIC", "HEBREW"))]:
            marked.set(w + key, office_language(language))
        if properties.find(f"{w}fitText") is not None:  # it would squeeze the translation into the source's width
            etree.strip_elements(properties, f"{w}fitText", f"{w}spacing", f"{w}w")
        if not is_asian and (fonts := properties.find(f"{w}rFonts")) is not None:
            fonts.attrib.pop(f"{w}hint", None)  # it would make quotation marks as wide as a kanji


def _write(parent: Any, pieces: list[Piece], depth: int) -> None:
    for wrapper, group in grouped(pieces, depth):
        if wrapper is None:
            for piece in group:
                _write_piece(parent, piece)
        elif isinstance(wrapper.opening, list):  # a field or a bookmark, whose ends stand beside what they hold
            _copy(parent, wrapper.opening)
            _write(parent, group, depth + 1)
            _copy(parent, wrapper.closing)
        else:
            _write(_emptied_copy(parent, wrapper.opening), group, depth + 1)


def _write_piece(parent: Any, piece: Piece) -> None:
    w = namespace_of(parent)
    if piece.kind != "text":
        _copy(parent, piece.native or [])
    elif piece.text:
        properties = piece.native[0].run.find(f"{w}rPr") if piece.native else piece.style and piece.style.opening
        etree.SubElement(_new_run(parent, properties), f"{w}t", PRESERVE_SPACE).text = visible(piece.text)


def _copy(parent: Any, natives: list[Held]) -> None:
    for run, element in natives:
        (parent if run is None else _new_run(parent, run.find("{*}rPr"))).append(deepcopy(element))


def _new_run(parent: Any, properties: Any) -> Any:
    w = namespace_of(parent)
    run = etree.SubElement(parent, f"{w}r")
    if properties is not None:
        run.append(deepcopy(properties))
        etree.strip_elements(run, f"{w}rPrChange")
    return run


def _emptied_copy(parent: Any, container: Any) -> Any:
    """Returns the element that the container's new content goes in."""
    w = namespace_of(parent)
    copy = etree.SubElement(parent, container.tag, container.attrib)
    copy.extend(deepcopy(each) for each in container if local_name(each).endswith(("Pr", "fldData")))
    return etree.SubElement(copy, f"{w}sdtContent") if local_name(container) == "sdt" else copy
