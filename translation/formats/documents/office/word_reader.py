"""Reads a Word paragraph into pieces, with its tracked changes as if they had been accepted."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from translation.formats.documents.office.looks import with_styles
from translation.formats.documents.office.package import Part
from translation.formats.documents.office.word_styles import WordStyles
from translation.formats.documents.paragraphs.pieces import Edge, Kind, Piece, Wrapper, nested, wordless
from translation.formats.workbook_parts import local_name

_CONTAINERS = {"hyperlink", "smartTag", "customXml", "fldSimple", "sdt", "dir", "bdo"}
_LEFT_OUT = {"del", "moveFrom", "proofErr", "lastRenderedPageBreak", "softHyphen", "delText", "delInstrText", "fldData"}
_IN_A_RUN: dict[str, Kind] = {"tab": "end", "ptab": "end", "instrText": "end", "cr": "break"}
_IN_A_RUN |= {"commentReference": "tail", "annotationRef": "anchor", "footnoteRef": "end", "endnoteRef": "end"}
_LABELS = {"footnoteReference": "footnote", "endnoteReference": "endnote", "drawing": "picture", "pict": "picture"}
_LABELS |= {"AlternateContent": "shape", "oMath": "formula", "sym": "symbol", "sdt": "control", "fldSimple": "field"}
_PASSING_BOOKMARKS = ("_GoBack", "_Hlk", "_Toc", "OLE_LINK")  # nothing depends on where exactly these lie
_OLD_RUBY = re.compile(r"EQ\b.*\\o\\a\w\(\\s\\up ?\d+\(.*\),(.+)\)\s*", re.DOTALL)  # as Word 97 wrote it
_BOOKMARK, _FIELD, _CONTAINER = range(3)  # how strong their pairs are


class Held(NamedTuple):
    """An element of the paragraph. A piece's `native` is a list of these."""

    run: Any  # the run that it lies in, if it lies in one
    element: Any


class WordReader:
    def __init__(self, part: Part, styles: WordStyles) -> None:
        self._part, self._styles, self._w = part, styles, styles.w

    def pieces(self, paragraphs: list[Any]) -> list[Piece]:
        """Several paragraphs are read as one where a tracked change has joined them."""
        events = self._with_fields(event for each in paragraphs for event in self._events(each))
        style = self._styles.style_of(paragraphs[-1])
        return with_styles(nested(list(events)), lambda piece: self._styles.look(piece.native[0].run, style))

    def _events(self, parent: Any) -> Iterator[Piece | Edge]:
        for child in parent:
            name, held = local_name(child), [Held(None, child)]
            if name == "r":
                yield from self._run(child)
            elif name in _LEFT_OUT or name.endswith("Pr"):
                continue
            elif name in ("ins", "moveTo", "sdtContent"):
                yield from self._events(child)
            elif name in _CONTAINERS:
                yield Edge(child, wordless("anchor" if len(child) else "object", None), self._around(child), _CONTAINER)
                yield from self._events(child)
                yield Edge(child, wordless("tail", None))
            elif name == "bookmarkStart" and not child.get(f"{self._w}name", "").startswith(_PASSING_BOOKMARKS):
                bookmark = Wrapper(("<bookmark>", "</bookmark>"), held)
                yield Edge(child.get(f"{self._w}id"), wordless("anchor", held), bookmark, _BOOKMARK)
            elif name == "bookmarkEnd":
                yield Edge(child.get(f"{self._w}id"), wordless("tail", held))
            elif name.endswith(("Start", "End")):
                yield wordless("anchor" if name.endswith("Start") else "tail", held)
            else:
                yield wordless("object", held, f"<{_LABELS.get(name, name)}/>")

    def _around(self, container: Any) -> Wrapper:
        if (name := local_name(container)) != "hyperlink":
            return Wrapper((f"<{_LABELS.get(name, name)}>", f"</{_LABELS.get(name, name)}>"), container)
        anchor = container.get(f"{self._w}anchor")
        link = self._part.link_of(container).target + (f"#{anchor}" if anchor else "")
        return Wrapper((f'<a href="{link}">', "</a>"), container, link=link)

    def _run(self, run: Any) -> Iterator[Piece]:
        w = self._w
        for child in run:
            name, held = local_name(child), [Held(run, child)]
            if name == "t":
                yield from [Piece("text", child.text, held)] if child.text else ()
            elif name == "noBreakHyphen":
                yield Piece("literal", "\u2011", held)
            elif name == "ruby":
                base = "".join(each.text or "" for each in child.iterfind(f"{w}rubyBase//{w}t"))
                yield Piece("ruby", base, held) if base else wordless("anchor", held)
            elif name == "fldChar":
                yield wordless("end", held, child.get(f"{w}fldCharType", ""))
            elif name == "br":
                yield wordless("end" if child.get(f"{w}type") in ("page", "column") else "break", held, "<br/>")
            elif name != "rPr" and name not in _LEFT_OUT:
                floats = next(child.iter("{*}anchor", "{*}inline"), None)
                usual: Kind = "anchor" if floats is not None and local_name(floats) == "anchor" else "object"
                yield wordless(_IN_A_RUN.get(name, usual), held, f"<{_LABELS.get(name, name)}/>")

    def _with_fields(self, events: Iterable[Piece | Edge]) -> Iterator[Piece | Edge]:
        """A field is `begin`, its code, `separate`, what it shows, and `end`. What it shows is read as text."""
        code: list[Held] = []
        depth = 0
        for event in events:
            piece = event if isinstance(event, Piece) else event.alone
            step = piece.label if piece.kind == "end" else ""
            if not depth and step != "begin":
                yield Edge("field", piece) if step == "end" else event
                continue
            code += piece.native or ()
            depth += (step == "begin") - (step == "end")
            if not depth or (depth == 1 and step == "separate"):
                yield self._field(code, shows_text=bool(depth))
                code, depth = [], 0
        if code:
            yield wordless("end", code)

    def _field(self, code: list[Held], *, shows_text: bool) -> Piece | Edge:
        written = "".join(each.element.text or "" for each in code if local_name(each.element) == "instrText").strip()
        name = next(iter(written.split()), "field")
        if shows_text:
            link = next(iter(re.findall(r'^HYPERLINK\s+"([^"]*)"', written)), "")
            labels = (f'<a href="{link}">', "</a>") if link else (f"<{name}>", f"</{name}>")
            return Edge("field", wordless("end", code), Wrapper(labels, code, link=link), _FIELD)
        if ruby := _OLD_RUBY.fullmatch(written):
            return Piece("ruby", ruby[1], code)
        return wordless("anchor" if name in ("XE", "TC", "TA") else "object", code, f"<{name}/>")
