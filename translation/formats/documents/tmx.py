"""A TMX file as a document. Each unit's text in the source language is a segment."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import IO

from translation.errors import UserError, gettext
from translation.formats.documents.base import Given, Notice, Passage, Pending, Replacements, line_labels
from translation.formats.documents.inline import Inline, InlineReader
from translation.formats.documents.segmented import translation_in, written
from translation.formats.documents.xml_file import Edit, Node, XmlFile
from translation.formats.tmx.segments import format_attributes
from translation.memory.languages import compatible, listed, normalise

MACHINE, PERSON = "MT!", "Orikaeshi"  # as `changeid`; the first is how Trados marks an engine's work


class TmxDocument:
    is_table = True

    def __init__(self, file: IO[bytes], name: str, language: str) -> None:
        self._file, self._language = XmlFile(file, name), language
        self._reader = InlineReader(self._file)
        self._notices: set[Notice] = set()
        self._is_read = False  # to its end, so that all the notices are known

    @property
    def notices(self) -> list[Notice]:
        if not self._is_read:
            deque(self.passages(), maxlen=0)
        return list(self._notices)

    def passages(self) -> Iterator[Passage]:
        label = line_labels(self._file.name)
        for variants, source, seg in self._units():
            inline, given = self._read(variants, source, seg)
            if inline.has_words:
                yield Passage(seg.start, 0, inline.text, label(seg.line), inline.codes, given)
            elif inline.has_too_many_tags:
                self._notices.add("too many tags")
        self._is_read = True

    def write(self, out: IO[bytes], languages: Sequence[str], replacements: Replacements) -> None:
        pending = Pending(replacements())
        self._file.write(
            out, (edit for unit in self._units() for edit in sorted(self._edits(*unit, pending, languages)))
        )

    def _read(self, variants: list[Node], source: Node, seg: Node) -> tuple[Inline, dict[str, Given]]:
        """Return a unit's source and its translations, the first in each language."""
        inline, given = self._reader.read(seg), {}
        for variant in (each for each in variants if each is not source):
            text, inline = translation_in(self._reader, variant.child("seg"), inline)
            if text and (language := normalise(variant.get("lang"))) not in given:
                given[language] = Given(text, (variant.get("changeid") or variant.get("creationid")) == MACHINE)
        return inline, given

    def _units(self) -> Iterator[tuple[list[Node], Node, Node]]:
        """Yield the variants of each unit that has the source language, the one in it, and its `seg`."""
        seen: set[str] = set()
        usual = ""
        for unit in self._file.elements("tmx", ["header", "tu"]):
            if unit.name == "header":
                usual = unit.get("srclang")
            variants, named = unit.children("tuv"), normalise(unit.get("srclang") or usual)
            seen.update(normalise(variant.get("lang")) for variant in variants if variant.get("lang"))
            # Of `en-US` and `en-GB`, the one that the file calls its source.
            source = _variant_in(variants, named) if compatible(named, self._language) else None
            if (source := source or _variant_in(variants, self._language)) and (seg := source.child("seg")):
                yield variants, source, seg
        if not any(compatible(language, self._language) for language in seen):
            raise UserError(
                gettext("%(name)s has nothing in %(language)s. It has %(languages)s.")
                % {"name": self._file.name, "language": self._language, "languages": listed(seen)}
            )

    def _edits(
        self, variants: list[Node], source: Node, seg: Node, pending: Pending, languages: Sequence[str]
    ) -> Iterator[Edit]:
        inline, _ = self._read(variants, source, seg)
        revised, *translations = written(pending, seg, inline, languages)
        if revised.text is not None:
            yield self._file.with_content(seg, inline.source_xml(revised.text))
        for language, translation in zip(languages[1:], translations, strict=True):
            if translation.text is None:
                continue
            xml = inline.target_xml(translation.text)
            author = {"changeid": MACHINE if translation.standing == "machine" else PERSON}
            variant = _variant_in([each for each in variants if each is not source], language)
            if variant and (old := variant.child("seg")):
                yield self._file.with_attributes(variant, author)
                yield self._file.with_content(old, xml)
            else:
                attributes = format_attributes(
                    {"lang" if "lang" in source.attributes else "xml:lang": language} | author
                )
                yield self._file.after(
                    variants[-1], f"<{source.tag}{attributes}><{seg.tag}>{xml}</{seg.tag}></{source.tag}>"
                )


def _variant_in(variants: list[Node], language: str) -> Node | None:
    return next((variant for variant in variants if compatible(variant.get("lang"), language)), None)
