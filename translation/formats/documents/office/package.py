"""The parts of a Word or PowerPoint file. Those that nothing changes are copied byte for byte."""

import posixpath
import shutil
from typing import IO, Any, NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lxml import etree

from translation.errors import UserError, gettext
from translation.formats.workbook_parts import open_archive

MAX_XML_BYTES = 50_000_000  # of the parts that hold text; as a tree they take ten times as much


class Link(NamedTuple):
    kind: str  # the last word of its type, such as `header` or `hyperlink`
    target: str  # a part's name, or an address outside the file


class Part(NamedTuple):
    name: str
    root: Any
    links: dict[str, Link]  # by id

    def link_of(self, element: Any) -> Link:
        """Gives the link that the element's `r:id` names."""
        ids = (value for key, value in element.items() if key.endswith("relationships}id"))
        return self.links.get(next(ids, ""), Link("", ""))


class Package:
    def __init__(self, file: IO[bytes], name: str) -> None:
        self.name, self._archive = name, open_archive(file, name, gettext("Split it."))
        self._names = {each.casefold(): each for each in self._archive.namelist()}
        self._parts: dict[str, Part] = {}
        self._xml_bytes = 0
        self.main = self.part({link.kind: link.target for link in self._links("").values()}["officeDocument"])

    def part(self, name: str) -> Part:
        if (name := self._names[name.casefold()]) not in self._parts:
            self._parts[name] = Part(name, self._parsed(name), self._links(name))
        return self._parts[name]

    def linked(self, part: Part, *kinds: str) -> list[Part]:
        """Gives the parts of these kinds that a part refers to, a kind at a time."""
        targets = (link.target for kind in kinds for link in part.links.values() if link.kind == kind)
        return [self.part(target) for target in targets if target.casefold() in self._names]

    def changed(self) -> list[Part]:
        return [
            part
            for name, part in self._parts.items()
            if etree.tostring(part.root) != etree.tostring(_tree(self._archive.read(name)))
        ]

    def save(self, out: IO[bytes], changed: list[Part]) -> None:
        roots = {part.name: part.root for part in changed}
        with ZipFile(out, "w") as new:
            for old in self._archive.infolist():
                entry = ZipInfo(old.filename, old.date_time)
                entry.compress_type = ZIP_DEFLATED if old.filename in roots else old.compress_type
                with self._archive.open(old) as source, new.open(entry, "w") as target:
                    if old.filename in roots:
                        roots[old.filename].getroottree().write(target, encoding="UTF-8", standalone=True)
                    else:
                        shutil.copyfileobj(source, target)

    def _links(self, name: str) -> dict[str, Link]:
        folder, file = posixpath.split(name)
        path = self._names.get(posixpath.join(folder, "_rels", f"{file}.rels").casefold())
        links = {}
        for link in self._parsed(path).iter("{*}Relationship") if path else ():
            target = link.get("Target", "")
            if link.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join("/", folder, target)).lstrip("/")
                target = target if target.casefold() in self._names else unquote(target)
            links[link.get("Id")] = Link(link.get("Type", "").rpartition("/")[2], target)
        return links

    def _parsed(self, name: str) -> Any:
        self._xml_bytes += self._archive.getinfo(name).file_size
        if self._xml_bytes > MAX_XML_BYTES:
            raise UserError(
                gettext("%(name)s has more than %(size)s MB of text and formatting. Split it.")
                % {"name": self.name, "size": MAX_XML_BYTES // 10**6}
            )
        return _tree(self._archive.read(name))


def namespace_of(element: Any) -> str:
    """It comes in braces, ready for a name to be added. Strict and transitional files have different ones."""
    return str(element.tag[: element.tag.find("}") + 1])


def _tree(xml: bytes) -> Any:
    root: Any = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))
    if root.getroottree().docinfo.doctype:
        raise ValueError("No part of an Office file has a DOCTYPE.")
    return root
