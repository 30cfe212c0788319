"""HTML's tags inside a paragraph: which pair up around words, and which are kept whole."""

import re
from collections.abc import Mapping

from translation.formats.documents.paragraphs.pieces import Edge, Piece, Wrapper, nested, wordless

Markup = list[str]  # a stretch of the file, in parts, so that an attribute's value can be changed where it stands
Attributes = Mapping[str, str | None]

_PAIRS = "a abbr acronym b bdi bdo big cite data del dfn em font i ins label mark nobr q s small span strike strong sub"
PAIRS = {*_PAIRS.split(), "sup", "time", "u"}
CODE = {"code", "kbd", "samp", "tt", "var"}
EMBEDDED = {"svg", "math", "script", "style", "iframe", "object", "canvas"}
ALONE = {"img", "input", "embed", "br", "wbr"}
INLINE = PAIRS | CODE | EMBEDDED | ALONE | {"ruby", "rb", "rt", "rp", "rtc"}
_EMPHASES = {"strong": "b", "em": "i", "cite": "i", "del": "s", "strike": "s", "ins": "u"}
_EMPHASES |= {name: name for name in ("b", "i", "u", "s", "sub", "sup", "mark")}
_LONGEST_LABEL = 200


def is_translated(attributes: Attributes) -> bool | None:
    """Gives what an element says about being translated, if it says anything."""
    if "notranslate" in (attributes.get("class") or "").split():
        return False
    return {"no": False, "yes": True}.get((attributes.get("translate") or "").lower())


def emphasis_of(tag: str) -> frozenset[str]:
    return frozenset([_EMPHASES[tag]] if tag in _EMPHASES else [])


def code_piece(code: str, markup: Markup) -> Piece:
    """Code stays in its sentence between backticks, which keep it from the engine, so that the sentence reads whole."""
    if not code.strip() or "`" in code or len(code) > _LONGEST_LABEL:
        return wordless("object", markup, label_of(markup))
    return Piece("literal", f"`{' '.join(code.split())}`", markup)


def label_of(markup: Markup) -> str:
    return re.sub(r"\s+", " ", "".join(markup)[:_LONGEST_LABEL])


class InlineHtml:
    """Gathers one paragraph. Every piece that is not plain text has its markup as its `native`."""

    def __init__(self) -> None:
        self._events: list[Piece | Edge] = []
        self._whole: _Whole | None = None

    @property
    def is_in_whole(self) -> bool:
        return self._whole is not None

    @property
    def is_in_embedded(self) -> bool:
        return self._whole is not None and self._whole.tag in EMBEDDED

    def add(self, event: Piece | Edge) -> None:
        if self._whole:
            self._whole.add(event if isinstance(event, Piece) else event.alone)
        else:
            self._events.append(event)

    def start_tag(self, tag: str, attributes: Attributes, markup: Markup, *, is_closed: bool = False) -> None:
        if self._whole:
            self._whole.start_tag(tag, markup, is_closed=is_closed)
        elif tag in ALONE or (is_closed and tag in INLINE):
            self.add(
                wordless("break" if tag == "br" else "anchor" if tag == "wbr" else "object", markup, label_of(markup))
            )
        elif tag in CODE | EMBEDDED | {"ruby"} or (tag in PAIRS and is_translated(attributes) is False):
            self._whole = _Whole(tag, markup)
        elif tag in PAIRS:
            link = (attributes.get("href") or "").strip() if tag == "a" else ""
            wrapper = Wrapper((label_of(markup), f"</{tag}>"), markup, link=link, emphasis=emphasis_of(tag))
            self.add(Edge(tag, wordless("end", markup), wrapper))
        else:
            self.add(wordless("end", markup))

    def end_tag(self, tag: str, markup: Markup) -> None:
        if self._whole is None:
            self.add(Edge(tag, wordless("end", markup)))
        elif self._whole.end_tag(tag, markup):
            self._events.append(self._whole.piece())
            self._whole = None

    def pieces(self) -> list[Piece]:
        unclosed = [wordless("end", self._whole.markup)] if self._whole else []
        return nested([*self._events, *unclosed])


class _Whole:
    """An element that becomes one piece, with all that it holds."""

    def __init__(self, tag: str, markup: Markup) -> None:
        self.tag, self.markup = tag, list(markup)
        self._text, self._depth, self._is_in_reading = "", 1, False

    def add(self, piece: Piece) -> None:
        self.markup += piece.native or [piece.text]
        self._text += "" if self._is_in_reading or piece.kind == "end" else piece.text

    def start_tag(self, tag: str, markup: Markup, *, is_closed: bool) -> None:
        self.markup += markup
        self._depth += tag == self.tag and not is_closed
        if tag in ("rb", "rt", "rp", "rtc"):
            self._is_in_reading = tag != "rb"

    def end_tag(self, tag: str, markup: Markup) -> bool:
        """Tells whether this tag ends the element."""
        self.markup += markup
        self._depth -= tag == self.tag
        self._is_in_reading &= tag not in ("rt", "rp", "rtc")
        return not self._depth

    def piece(self) -> Piece:
        if self.tag == "ruby" and (base := "".join(self._text.split())):
            return Piece("ruby", base, self.markup)
        if self.tag in ("script", "style"):
            return wordless("end", self.markup)
        return code_piece("" if self.tag in EMBEDDED else self._text, self.markup)
