"""XLIFF 1.2 and 2.0 as documents."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import IO

from translation.errors import UserError, gettext
from translation.formats.documents.base import Given, Notice, Passage, Pending, Replacements, line_labels
from translation.formats.documents.inline import InlineReader, Protection
from translation.formats.documents.segmented import translation_in, written
from translation.formats.documents.xliff_edits import source_edits, target_edits
from translation.formats.documents.xliff_status import Status
from translation.formats.documents.xliff_units import Holder, Segment, marked, target_attribute
from translation.formats.documents.xml_file import Edit, Node, XmlFile
from translation.memory.languages import compatible, listed, normalise, primary


class XliffDocument:
    is_table = False

    def __init__(self, file: IO[bytes], name: str, language: str) -> None:
        self._file, self._language = XmlFile(file, name), language
        self._reader = InlineReader(self._file)
        # These two are noted as the file is read, and are whole once it has been read to its end.
        self._notices: set[Notice] = set()
        self._targets: set[str] = set()
        self._is_read = False

    @property
    def notices(self) -> list[Notice]:
        self._read_once()
        return list(self._notices)

    @property
    def target_languages(self) -> set[str]:
        """Return the languages that the file says it is to be translated into."""
        self._read_once()
        return set(filter(self._names_target, self._targets))

    def passages(self) -> Iterator[Passage]:
        label = line_labels(self._file.name)
        for holder in self._holders():
            for segment in holder.segments:
                source, inline, given = segment.source, segment.inline, _given(segment)
                translations = {holder.language: given} if given else {}
                yield Passage(source.start, 0, inline.text, label(source.line), inline.codes, translations)

    def write(self, out: IO[bytes], languages: Sequence[str], replacements: Replacements) -> None:
        def edits() -> Iterator[Edit]:
            pending, named = Pending(replacements()), None
            for holder in self._holders():
                if len(languages) > 1 and not compatible(holder.language, languages[1]):
                    self._require_language(holder, languages[1])
                    if named is not holder.file:
                        yield self._file.with_attributes(named := holder.file, {target_attribute(named): languages[1]})
                texts = [written(pending, each.source, each.inline, languages) for each in holder.segments]
                revised = source_edits(self._file, holder, [each[0] for each in texts])
                yield from sorted([*revised, *target_edits(self._file, holder, texts, languages[-1])])

        self._file.write(out, edits())

    def _read_once(self) -> None:
        if not self._is_read:
            deque(self._holders(), maxlen=0)

    def _holders(self) -> Iterator[Holder]:
        for units, file, inherited in self._groups():
            named = file.get(target_attribute(file))
            for unit in units:
                # In 2.0, whatever stands between segments may end the protection.
                protection = Protection(is_on=(unit.get("translate") or inherited) == "no")
                nodes = [unit] if unit.name == "trans-unit" else unit.children()
                for after, node in enumerate(nodes, start=1):
                    parts = node.first_children()
                    if not (source := parts.get("seg-source") or parts.get("source")):
                        continue
                    source, target = source if source.content else parts.get("source", source), parts.get("target")
                    segments = self._segments(node, source, target, parts.get("seg-defs"), protection)
                    is_followed = after < len(nodes) and _is_unbroken(nodes[after:])
                    self._targets.add(language := normalise(named or (target or node).get("lang")))
                    kept = [] if node.name == "ignorable" else segments
                    yield Holder(node, source, target, kept, is_followed, file, language)
        self._is_read = True

    def _groups(self) -> Iterator[tuple[Iterator[Node], Node, str]]:
        """Yield each run of the source language's units, the element that says so, and their inherited `translate`."""
        others, has_language = set(), False
        for _, siblings in groupby(self._file.elements("xliff", ["trans-unit", "unit"]), attrgetter("parent")):
            units = iter(siblings)
            first = next(units)
            ancestors = list(first.ancestors())
            file = next(filter(_source_language, ancestors), None)
            if file is None:
                raise UserError(
                    gettext("%(name)s, line %(line)s: the file does not name its source language.")
                    % {"name": self._file.name, "line": first.line}
                )
            if primary(language := _source_language(file)) != primary(self._language):
                others.add(f"{normalise(language)} → {normalise(file.get(target_attribute(file))) or '?'}")
                continue
            has_language = True
            inherited = next(filter(None, (each.get("translate") for each in ancestors)), "yes")
            yield chain([first], units), file, inherited
        if others and not has_language:
            raise UserError(
                gettext("%(name)s has no source in %(language)s. It has %(languages)s.")
                % {"name": self._file.name, "language": self._language, "languages": listed(others)}
            )

    def _segments(
        self, holder: Node, source: Node, target: Node | None, definitions: Node | None, protection: Protection
    ) -> list[Segment]:
        segments = []
        for node, partner in self._paired(source, target):
            translation, inline = translation_in(self._reader, partner, self._reader.read(node, protection))
            if inline.has_too_many_tags:
                self._notices.add("too many tags")
            status = Status(holder, target, definitions, None if node is source else node.get("mid"))
            if inline.has_words and not status.is_locked and (node is source or node.get("translate") != "no"):
                segments.append(Segment(node, partner, inline, translation, status))
        return segments

    def _paired(self, source: Node, target: Node | None) -> Sequence[tuple[Node, Node | None]]:
        """Return each segment of a source with its translation. Unless both are segmented alike, they are one pair."""
        if source.mentions(b"mtype") and (ours := marked(source)):
            theirs = marked(target) if target else []
            by_mid = {each.get("mid"): each for each in theirs}
            if all(each.get("mid") in by_mid for each in ours):
                return [(each, by_mid[each.get("mid")]) for each in ours]
            if len(ours) == len(theirs):
                return list(zip(ours, theirs, strict=True))
            if not (target and self._reader.read(target).has_words):
                return [(each, None) for each in ours]
        return [(source, target)]

    def _require_language(self, holder: Holder, language: str) -> None:
        if self._names_target(holder.language):
            raise UserError(
                gettext("%(name)s is for translation into %(language)s, so it cannot hold %(other)s.")
                % {"name": self._file.name, "language": holder.language, "other": language}
            )

    def _names_target(self, language: str) -> bool:
        """Tell whether a target language is a real one. Some tools repeat the source's until one is chosen."""
        return bool(language) and not compatible(language, self._language)


def _given(segment: Segment) -> Given | None:
    """Return the file's own translation. A copy of the source is none until someone confirms it."""
    is_copy = segment.translation == segment.inline.text and not segment.status.is_confirmed
    if not segment.translation or is_copy or segment.status.is_untranslated:
        return None
    return Given(segment.translation, segment.status.is_machine)


def _is_unbroken(following: Sequence[Node]) -> bool:
    """Tell whether the elements after a `segment` come to another one before any white space."""
    for node in following:
        source = node.child("source")
        first = source.content[0] if source and source.content else ""
        if isinstance(first, str) and first[:1].isspace():
            return False
        if node.name == "segment":
            return True
    return False


def _source_language(node: Node) -> str:
    return node.get("source-language") or node.get("srcLang")
