"""A file's sentences, each able to say where its words lie."""

import io
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

from revision.clients.lint.places import Places, Position, aligned
from revision.commands import read_input
from translation.engines.guidance import Context
from translation.formats.documents import SUFFIXES, Document, form_of, is_office, open_document
from translation.formats.documents.base import TaggedSentence
from translation.formats.documents.refusals import require_readable
from translation.formats.documents.sentences import sentences_in
from translation.formats.documents.text import TextDocument
from translation.formats.plain import TextForm, read_text
from translation.text.protected import Protector
from translation.text.spans import Span


@dataclass(frozen=True)
class FileSentence:
    passage: int  # an index into its file's `passages`
    tagged: TaggedSentence
    context: Context

    @property
    def text(self) -> str:
        return self.tagged.plain


class File:
    def __init__(self, path: str, language: str, protector: Protector) -> None:
        self.path, self._language = path, language
        self._data, self._name = read_input(path)
        self._suffix = PurePath(path).suffix.lower()
        self._document = self._open()
        self.has_lines = not is_office(path) and self._suffix != ".xlsx"
        self.passages = list(self._document.passages())
        found = [
            (number, sentence)
            for number, passage in enumerate(self.passages)
            for sentence in sentences_in(passage, protector, language)
        ]
        contexts = Context.along([sentence.plain for _, sentence in found])
        self.sentences = [FileSentence(*each, context) for each, context in zip(found, contexts, strict=True)]

    def locate(self, sentence: FileSentence, span: Span) -> tuple[Position, Position]:
        """Return the position of a span's first character, and the position just after its last."""
        own = sentence.tagged.span
        offsets, _ = aligned(sentence.text, own.of(self.passages[sentence.passage].text))
        first, last = (
            self._places.position(sentence.passage, own.start + offsets[min(at, len(offsets) - 1)])
            for at in (span.start, max(span.end - 1, span.start))
        )
        return first, max(first, last)._replace(column=max(first, last).column + 1)

    @cached_property
    def _places(self) -> Places:
        form = form_of(self._document)._replace(language=self._language)
        return Places(self.passages, read_text(self._data, self._name, form) if self.has_lines else None)

    def _open(self) -> Document:
        file = io.BytesIO(self._data)
        if self._suffix in SUFFIXES:
            return open_document(file, self._name, self._language)
        require_readable(file, self._name)
        return TextDocument(file, self._name, TextForm(self._language))
