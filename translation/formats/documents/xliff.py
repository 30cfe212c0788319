"""XLIFF 1.2 and 2.0 as documents."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import IO

from translation.errors import UserError, gettext
from translation.formats.documents.base import Given, Notice, Passage, Pending, Replacements
from translation.formats.documents.inline import Protection, read_inline
from translation.formats.documents.segmented import passage_of, translation_in, written
from translation.formats.documents.xliff_edits import source_edits, target_edits
from translation.formats.documents.xliff_status import Status
from translation.formats.documents.xliff_units import Holder, Segment, marked, target_attribute
from translation.formats.documents.xml_file import Edit, Node, XmlFile
from translation.memory.languages import compatible, listed, normalise, primary


class XliffDocument:
    is_table = False

    def __init__(self, file: IO[bytes], name: str, language: str) -> None:
        self._file, self._language = XmlFile(file, name), language
        self._notices: set[Notice] = set()

    @property
    def notices(self) -> list[Notice]:
        deque(self._holders(), maxlen=0)  # they are noted as the file is read
        return list(self._notices)

    @property
    def target_languages(self) -> set[str]:
        """Return the languages that the file says it is to be translated into."""
        return set(filter(self._names_target, (holder.language for holder in self._holders())))

    def passages(self) -> Iterator[Passage]:
        for holder in self._holders():
            for segment in holder.segments:
                given = _given(segment)
                yield passage_of(self._file, segment.source, segment.inline, {holder.language: given} if given else {})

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

    def _holders(self) -> Iterator[Holder]:
        for unit, file, translate in self._units():
            protection = Protection(is_on=translate == "no")  # in 2.0, whatever stands between segments may end it
            nodes = [unit] if unit.name == "trans-unit" else unit.children()
            for after, node in enumerate(nodes, start=1):
                if source := node.child("seg-source") or node.child("source"):
                    source, target = source if source.content else node.child("source") or source, node.child("target")
                    segments = self._segments(node, source, target, protection)
                    yield Holder(
                        node,
                        source,
                        target,
                        [] if node.name == "ignorable" else segments,
                        _is_unbroken(nodes[after:]),
                        file,
                    )

    def _units(self) -> Iterator[tuple[Node, Node, str]]:
        """Yield the source language's units, each with the element that says so and its inherited `translate`."""
        others, has_language = set(), False
        for _, siblings in groupby(self._file.elements("xliff", ["trans-unit", "unit"]), attrgetter("parent")):
            first = next(siblings)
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
            for unit in chain([first], siblings):
                yield unit, file, unit.get("translate") or inherited
        if others and not has_language:
            raise UserError(
                gettext("%(name)s has no source in %(language)s. It has %(languages)s.")
                % {"name": self._file.name, "language": self._language, "languages": listed(others)}
            )

    def _segments(self, holder: Node, source: Node, target: Node | None, protection: Protection) -> list[Segment]:
        ours = marked(source)
        theirs = marked(target) if ours and target else []
        by_mid = {each.get("mid"): each for each in theirs}
        pairs: Sequence[tuple[Node, Node | None]]
        if ours and all(each.get("mid") in by_mid for each in ours):
            pairs = [(each, by_mid[each.get("mid")]) for each in ours]
        elif ours and len(ours) == len(theirs):
            pairs = list(zip(ours, theirs, strict=True))
        elif ours and not (target and read_inline(self._file, target).has_words):
            pairs = [(each, None) for each in ours]
        else:  # it is not segmented, or its translation is not segmented alike
            pairs = [(source, target)]
        segments = []
        for node, partner in pairs:
            translation, inline = translation_in(self._file, partner, read_inline(self._file, node, protection))
            if inline.has_too_many_tags:
                self._notices.add("too many tags")
            status = Status(holder, target, None if node is source else node.get("mid"))
            if inline.has_words and not status.is_locked and (node is source or node.get("translate") != "no"):
                segments.append(Segment(node, partner, inline, translation, status))
        return segments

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
