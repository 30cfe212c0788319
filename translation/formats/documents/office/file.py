"""A Word or PowerPoint file as paragraphs."""

from contextlib import AbstractContextManager
from typing import IO

from translation.errors import UserError, gettext
from translation.formats.documents.base import Notice
from translation.formats.documents.office import drawings, word_writer
from translation.formats.documents.office.package import Package, namespace_of
from translation.formats.documents.office.powerpoint import PowerPoint
from translation.formats.documents.office.word import Word
from translation.formats.workbook_parts import local_name, refusing_damage

_PROGRAMS: dict[str, type[Word | PowerPoint]] = {"document": Word, "presentation": PowerPoint}


class OfficeFile:
    """What it holds decides whether it is Word's or PowerPoint's, whatever its name says."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._name, self._language = name, ""
        with self._reading():
            self._package = Package(file, name)
            if (kind := local_name(self._package.main.root)) == "workbook":
                raise UserError(
                    gettext("%(name)s is an Excel workbook. Give it a name that ends in .xlsx.") % {"name": name}
                )
            self._program = _PROGRAMS[kind](self._package)
            self.paragraphs = list(self._program.paragraphs())
        is_tracked = isinstance(self._program, Word) and self._program.has_tracked_changes
        self.notices: list[Notice] = ["tracked changes"] if is_tracked else []

    def set_language(self, language: str) -> None:
        self._language = language

    def save(self, out: IO[bytes]) -> None:
        with self._reading():
            if self._language and isinstance(self._program, Word):
                self._program.translate_the_rest(self._language)
            changed = self._package.changed()
            for part in changed if self._language else ():
                writer = word_writer if "wordprocessingml" in namespace_of(part.root) else drawings
                writer.set_language(part.root, self._language)
            self._package.save(out, changed)

    def _reading(self) -> AbstractContextManager[None]:
        advice = gettext("Open it, and save it again as .docx or .pptx.")
        return refusing_damage(
            gettext("%(name)s is damaged, or is not a Word or PowerPoint file. %(advice)s")
            % {"name": self._name, "advice": advice}
        )
