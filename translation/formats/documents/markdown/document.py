"""A Markdown file as a document."""

import re
from collections.abc import Sequence
from functools import partial
from typing import IO

from translation.formats.documents.base import Replacement, Replacements
from translation.formats.documents.markdown.file import MarkdownFile
from translation.formats.documents.paragraphs.document import ParagraphDocument
from translation.formats.documents.paragraphs.outline import Block
from translation.formats.documents.text import TextDocument, whole_text
from translation.formats.plain import TextForm
from translation.formats.tmx.segments import plain_text
from translation.markup.chips import CHIP


class MarkdownDocument(ParagraphDocument):
    """Release 0.1.0 stored a sentence as raw Markdown, at place 0 and its span in the file. It goes back there."""

    def __init__(self, file: IO[bytes], name: str, language: str, form: TextForm) -> None:
        source, form = whole_text(file, name, form)
        super().__init__(partial(MarkdownFile, source, form.encoding, name, language), language, form)
        self._as_text = TextDocument(file, name, form)

    def write(self, out: IO[bytes], languages: Sequence[str], replacements: Replacements) -> None:
        if _are_raw(replacements):
            self._as_text.write(out, languages, lambda: map(_unchipped, replacements()))
        else:
            super().write(out, languages, replacements)

    def outline(self, language: str, replacements: Replacements) -> list[Block]:
        return [] if _are_raw(replacements) else super().outline(language, replacements)


def _are_raw(replacements: Replacements) -> bool:
    return (first := next(replacements(), None)) is not None and first.place == 0


def _unchipped(replacement: Replacement) -> Replacement:
    natives = {code.chip: plain_text(re.sub("<[^>]*>", "", code.markup)) for code in replacement.codes}
    texts = [text and re.sub(CHIP, lambda chip: natives.get(chip[0], chip[0]), text) for text in replacement.texts]
    return replacement._replace(texts=texts)
