"""Word's tracked changes, which are read as if they had been accepted."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from translation.formats.documents.office.package import namespace_of
from translation.formats.workbook_parts import local_name

_REMOVED, _ADDED = ("del", "moveFrom"), ("ins", "moveTo")
_RECORDS = [f"{holder}Change" for holder in ("rPr", "pPr", "sectPr", "tblPr", "tblPrEx", "tblGrid", "trPr", "tcPr")]
_RECORDS += ["numberingChange", "cellIns"]
_RECORDS += [f"{way}Range{end}" for way in ("moveFrom", "moveTo") for end in ("Start", "End")]


def has_changes(root: Any) -> bool:
    w = namespace_of(root)
    return next(root.iter(*(w + name for name in (*_REMOVED, *_ADDED))), None) is not None


def accepted_paragraphs(root: Any) -> Iterator[list[Any]]:
    """Yields each paragraph that is left, after any that a deleted paragraph mark has joined to it."""
    w = namespace_of(root)
    gone = {paragraph for element in _removed(root) for paragraph in element.iter(f"{w}p")}
    marks = (mark.getparent().getparent() for mark in root.iter(*(w + name for name in _REMOVED)))
    joining = {each.getparent() for each in marks if each is not None and local_name(each) == "pPr"}
    earlier: dict[Any, list[Any]] = {}
    for paragraph in list(root.iter(f"{w}p")):
        joined = [*earlier.pop(paragraph, []), paragraph]
        following = next(paragraph.itersiblings(f"{w}p", f"{w}tbl", f"{w}sdt"), None) if paragraph in joining else None
        if following is not None and local_name(following) == "p":
            earlier[following] = joined
        elif paragraph not in gone:
            yield joined


def accept_all(root: Any) -> None:
    """A translation must not carry the source's deleted words."""
    if not has_changes(root):
        return
    w = namespace_of(root)
    for *joined, last in list(accepted_paragraphs(root)):
        start = int(last.find(f"{w}pPr") is not None)
        last[start:start] = [child for each in joined for child in each if local_name(child) != "pPr"]
        for each in joined:
            each.getparent().remove(each)
    for element in dict.fromkeys(_removed(root)):
        element.getparent().remove(element)
    for table in [each for each in root.iter(f"{w}tbl") if each.find(f".//{w}tr") is None]:
        table.getparent().remove(table)
    etree.strip_elements(root, *(w + name for name in _RECORDS))
    etree.strip_tags(root, *(w + name for name in _ADDED))


def _removed(root: Any) -> Iterator[Any]:
    """Yields deleted text, and each row or cell that is marked as deleted."""
    w = namespace_of(root)
    for element in root.iter(*(w + name for name in (*_REMOVED, "cellDel"))):
        holder = element.getparent()
        yield holder.getparent() if local_name(holder) in ("trPr", "tcPr") else element
