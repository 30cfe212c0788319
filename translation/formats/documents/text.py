"""Plain text as a document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from translation.errors import UserError, gettext
from translation.formats.documents.base import Passage, Replacements, line_labels, spliced, write_text
from translation.formats.plain import TextForm, open_text

# A passage ends at a blank line. In a file that has none, it ends after a sentence, and at worst after any line.
USUAL_PASSAGE, LONGEST_PASSAGE = 2_000, 20_000
_SENTENCE_END = re.compile(r"[。！？.!?」]\s*$")
_FENCE = re.compile(r"\s*`{3,}[^`]*$")


class TextDocument:
    is_table = False

    def __init__(self, file: IO[bytes], name: str, form: TextForm) -> None:
        self._file, self._name = file, name
        with open_text(file, name, form) as text:
            self.form = form._replace(encoding=text.encoding)

    def passages(self) -> Iterator[Passage]:
        held: Passage | None = None
        with open_text(self._file, self._name, self.form) as text:
            for line in _prose(text, self._name):
                if held and (line.offset != held.offset + len(held.text) or _is_full(held.text)):
                    yield held
                    held = None
                held = held._replace(text=held.text + line.text) if held else line
        if held:
            yield held

    def write(self, out: IO[bytes], languages: Sequence[str], replacements: Replacements) -> None:
        [language] = languages
        with open_text(self._file, self._name, self.form) as text:

            def pieces() -> Iterator[str]:
                text.seek(0)
                return spliced(text, ((each.span, each.texts[0]) for each in replacements()), language)

            write_text(out, text.encoding, pieces)


def whole_text(file: IO[bytes], name: str, form: TextForm) -> tuple[str, TextForm]:
    """Reads all of a file, and says how it was saved."""
    size = file.seek(0, 2)
    with open_text(file, name, form, sample_bytes=size + 1) as text:
        whole = text.read()
        is_ascii = whole.isascii() and len(whole) == size  # it could be in any encoding, and may gain other letters
        return whole, form._replace(encoding="utf_8" if is_ascii else text.encoding)


def _prose(lines: Iterable[str], name: str) -> Iterator[Passage]:
    """Yields each line that is neither blank nor code. Chat may close a fence at the end of a line of code."""
    offset, opened_at, label_of = 0, "", line_labels(name)
    for number, line in enumerate(lines, start=1):
        label = label_of(number)
        if "\0" in line:
            raise UserError(gettext("%(place)s: a NUL character, so this is not text.") % {"place": label})
        if opened_at:
            opened_at = "" if "```" in line else opened_at
        elif _FENCE.match(line):
            opened_at = label
        elif line.strip():
            yield Passage(0, offset, line, label)
        offset += len(line)
    if opened_at:
        raise UserError(gettext("%(place)s: a block is opened, and never closed with ```.") % {"place": opened_at})


def _is_full(text: str) -> bool:
    return len(text) > LONGEST_PASSAGE or (len(text) > USUAL_PASSAGE and bool(_SENTENCE_END.search(text[-10:])))
