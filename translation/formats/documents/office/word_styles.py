"""What a Word paragraph or run is like, once its styles and its list have been followed."""

import re
from collections.abc import Iterator
from typing import Any

from translation.formats.documents.office.looks import ASIAN_FONT, LATIN_FONT, Look
from translation.formats.documents.office.package import Package, namespace_of
from translation.formats.documents.paragraphs.outline import Role, list_item, stated_number
from translation.formats.workbook_parts import local_name

# Spacing and scaling only fit Japanese to a width, and the rest are for proofing or for other scripts.
_UNSEEN = {"lang", "noProof", "webHidden", "kern", "snapToGrid", "spacing", "w", "fitText", "ligatures", "cntxtAlts"}
_UNSEEN |= {"szCs", "bCs", "iCs", "cs", "rtl", "specVanish", "rStyle", "rPrChange", "ins", "del", "moveTo", "moveFrom"}
_NAMES = {"strike": "s", "dstrike": "s", "highlight": "mark", "superscript": "sup", "subscript": "sub"}
_OFF = {"0", "false", "off", "none", "auto", "baseline", "000000", "nil"}
_HEADING = re.compile(r"heading (\d)|title", re.IGNORECASE)

_Placing = tuple[str, str, str]  # a paragraph's list, its depth in that, and its level in the outline


class WordStyles:
    def __init__(self, package: Package) -> None:
        self.w = w = namespace_of(package.main.root)
        styles, numbering = ([part.root for part in package.linked(package.main, k)] for k in ("styles", "numbering"))
        self._styles = {each.get(f"{w}styleId"): each for root in styles for each in root.iterchildren(f"{w}style")}
        defaults = (key for key, each in self._styles.items() if each.get(f"{w}default") in ("1", "true"))
        self._usual = next((key for key in defaults if self._styles[key].get(f"{w}type") == "paragraph"), "")
        self._defaults = [each for root in styles for each in root.iterfind(f"{w}docDefaults/*/{w}rPr")]
        self._inherited: dict[tuple[str, str], dict[str, str]] = {}
        self._placings: dict[str, tuple[_Placing, re.Match[str] | None]] = {}
        self._levels = {key: level for root in numbering for key, level in self._list_levels(root)}
        self.used_levels: dict[Any, None] = {}  # in the order in which they are met
        self._lists = {own.get(f"{w}numId"): own for root in numbering for own in root.iterchildren(f"{w}num")}
        self._counts: dict[str, dict[str, int]] = {}  # for each definition of a list, the last number at each depth
        self._begun: set[tuple[str, str]] = set()

    def value(self, element: Any, *path: str) -> str:
        """Gives the `w:val` at the end of a path of children, or nothing."""
        for name in path:
            element = None if element is None else next(element.iterchildren(self.w + name), None)
        return "" if element is None else str(element.get(f"{self.w}val", ""))

    def role(self, paragraph: Any) -> Role:
        """Says what a paragraph is. It counts the items of lists, so it must be given each paragraph once, in order."""
        if (style := self.style_of(paragraph)) not in self._placings:
            self._placings[style] = self._placing_of(style)
        of_style, named = self._placings[style]
        own = self._placing(paragraph)
        key, depth, outline = (value or inherited for value, inherited in zip(own, of_style, strict=True))
        depth, number = depth or "0", None
        if (level := self._levels.get((key, depth))) is not None:
            self.used_levels[level] = None
            number = self._next_number(key, depth)
        if outline in tuple("012345678") or (named and not outline):
            return Role("heading", int(outline) + 1 if outline else int((named and named[1]) or 1))
        if level is None or (form := self.value(level, "numFmt")) == "none" or not depth.isdecimal():
            return Role()
        return list_item(int(depth) + 1, None if form == "bullet" else number)

    def _next_number(self, key: str, depth: str) -> int:
        """Lists that share a definition go on from one another, unless one says that it starts again."""
        own = self._lists[key]
        counts = self._counts.setdefault(self.value(own, "abstractNumId"), {})
        overrides = (each for each in own.iterchildren(f"{self.w}lvlOverride") if each.get(f"{self.w}ilvl") == depth)
        restart = self.value(next(overrides, None), "startOverride")
        if depth in counts and (not restart or (key, depth) in self._begun):
            counts[depth] += 1
        else:
            counts[depth] = stated_number(restart or self.value(self._levels[key, depth], "start"), 1)
        self._begun.add((key, depth))
        for deeper in [each for each in counts if each > depth]:  # a depth is one digit
            del counts[deeper]
        return counts[depth]

    def style_of(self, paragraph: Any) -> str:
        return self.value(paragraph, "pPr", "pStyle") or self._usual

    def look(self, run: Any, paragraph_style: str) -> Look:
        own = next(run.iterchildren(f"{self.w}rPr"), None)
        key = paragraph_style, self.value(own, "rStyle")
        if key not in self._inherited:
            styles = [*self._chain(key[1]), *self._chain(key[0])]
            layers = [*self._defaults, *(style.find(f"{self.w}rPr") for style in reversed(styles))]
            self._inherited[key] = dict(item for layer in layers for item in self._seen(layer))
        seen = self._inherited[key] | dict(self._seen(own))
        return Look(own, frozenset(item for item in seen.items() if item[1]))

    def _placing(self, holder: Any) -> _Placing:
        properties = next(holder.iterchildren(f"{self.w}pPr"), None)
        numbering = None if properties is None else next(properties.iterchildren(f"{self.w}numPr"), None)
        return self.value(numbering, "numId"), self.value(numbering, "ilvl"), self.value(properties, "outlineLvl")

    def _placing_of(self, style: str) -> tuple[_Placing, re.Match[str] | None]:
        """Follows a style to those that it is based on, and also tells whether any is named as a heading."""
        placing, named = ("", "", ""), None
        for each in self._chain(style):
            list_id, depth, outline = self._placing(each)
            placing = placing[0] or list_id, placing[1] or depth, placing[2] or outline
            named = named or _HEADING.fullmatch(self.value(each, "name"))
        return placing, named

    def _seen(self, properties: Any) -> Iterator[tuple[str, str]]:
        """A property that is switched off has an empty value."""
        w = self.w
        for each in () if properties is None else properties:
            name, value = local_name(each), each.get(f"{w}val", "1")
            if name == "rFonts":
                for font, key in ((LATIN_FONT, "ascii"), (ASIAN_FONT, "eastAsia")):
                    if (theme := each.get(f"{w}{key}Theme")) or each.get(w + key):
                        yield font, theme[:5] if theme else each.get(w + key)
            elif name == "vertAlign":
                yield from (("sub", ""), ("sup", ""), (_NAMES.get(value, name), "1" * (value not in _OFF)))
            elif name == "shd":
                fill = each.get(f"{w}fill", "auto").replace("FFFFFF", "auto")
                yield name, "" if fill == "auto" and value in ("clear", "nil") else value + fill
            elif name not in _UNSEEN:
                yield _NAMES.get(name, name), "" if value in _OFF else {"true": "1", "on": "1"}.get(value, value)

    def _chain(self, key: str) -> Iterator[Any]:
        """Yields a style, and then each that it is based on."""
        met = set()
        while key in self._styles and key not in met:
            met.add(key)
            yield self._styles[key]
            key = self.value(self._styles[key], "basedOn")

    def _list_levels(self, numbering: Any) -> Iterator[tuple[tuple[str, str], Any]]:
        w = self.w
        abstract = {each.get(f"{w}abstractNumId"): each for each in numbering.iterchildren(f"{w}abstractNum")}
        for own in numbering.iterchildren(f"{w}num"):
            for holder in (abstract.get(self.value(own, "abstractNumId"), own), own):
                for level in holder.iter(f"{w}lvl"):
                    yield (own.get(f"{w}numId"), level.get(f"{w}ilvl")), level
