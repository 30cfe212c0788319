"""Files that are revised sentence by sentence, and written back with everything else in them as it was."""

from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import IO

from translation.errors import UserError, gettext
from translation.formats.documents.base import Document, Notice, Passage, Replacement
from translation.formats.documents.paragraphs.document import ParagraphDocument
from translation.formats.documents.refusals import require_readable
from translation.formats.documents.table import TableDocument
from translation.formats.documents.text import TextDocument, whole_text
from translation.formats.documents.tmx import TmxDocument
from translation.formats.documents.web.page import HtmlFile
from translation.formats.documents.xliff import XliffDocument
from translation.formats.headings import SOURCE_HEADINGS, headings_of
from translation.formats.plain import UNKNOWN_FORM, TextForm, open_text
from translation.formats.tables import TABLE_SUFFIXES, column_names

__all__ = ["SUFFIXES", "Document", "Passage", "Replacement", "is_bilingual", "open_document"]

OFFICE_SUFFIXES = [".docx", ".pptx", ".docm", ".pptm", ".dotx", ".potx", ".ppsx"]
HTML_SUFFIXES = [".html", ".htm", ".xhtml"]
MARKDOWN_SUFFIXES = [".md", ".markdown"]
XLIFF_SUFFIXES = [".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff", ".txlf"]
MARKUP_SUFFIXES = [*OFFICE_SUFFIXES, *HTML_SUFFIXES, *MARKDOWN_SUFFIXES, ".tmx", *XLIFF_SUFFIXES]
SUFFIXES = [".txt", *sorted(TABLE_SUFFIXES), *MARKUP_SUFFIXES]


def open_document(
    file: IO[bytes], name: str, language: str, column: str = "", form: TextForm | None = None
) -> Document:
    """A table's text is in the column that is named, or else in one whose name says so."""
    suffix, form = _suffix(name), form or TextForm(language)
    require_readable(file, name)
    if suffix not in SUFFIXES:
        raise UserError(
            gettext("%(name)s is not a kind of file that can be read: %(suffixes)s.")
            % {"name": name, "suffixes": ", ".join(SUFFIXES)}
        )
    if suffix == ".tmx":
        return TmxDocument(file, name, language)
    if suffix in XLIFF_SUFFIXES:
        return XliffDocument(file, name, language)
    # The libraries of these two are slow to import.
    if suffix in OFFICE_SUFFIXES:
        from translation.formats.documents.office.file import OfficeFile

        return ParagraphDocument(partial(OfficeFile, file, name), language)
    if suffix in MARKDOWN_SUFFIXES:
        from translation.formats.documents.markdown.document import MarkdownDocument

        return MarkdownDocument(file, name, language, form)
    if suffix in HTML_SUFFIXES:
        html, form = whole_text(file, name, form)
        return ParagraphDocument(partial(HtmlFile, html, form.encoding, name, language), language, form)
    columns = column_names([column]) if column.strip() else [*SOURCE_HEADINGS, *headings_of(language)]
    # A form that was found earlier has a quoting only if the file was then read as a table.
    if suffix in TABLE_SUFFIXES or (form.quoting if form.encoding else _starts_with_header(file, name, columns, form)):
        return TableDocument(file, name, columns, form)
    return TextDocument(file, name, form)


def has_markup(name: str) -> bool:
    """Tells whether a file of this name holds more than text or a table, and so needs a reader of its own."""
    return _suffix(name) in MARKUP_SUFFIXES


def has_outline(name: str) -> bool:
    """Tells whether a file of this name is made of paragraphs, with headings, lists and tables."""
    return _suffix(name) in [*OFFICE_SUFFIXES, *HTML_SUFFIXES, *MARKDOWN_SUFFIXES]


def is_bilingual(name: str) -> bool:
    """Tells whether a file of this name holds the source and one translation."""
    return _suffix(name) in XLIFF_SUFFIXES


def languages_written(name: str, is_table: bool, source: str, wanted: Sequence[str]) -> list[str]:
    """A table or a bilingual file keeps its source beside the translations. Any other file has one language."""
    return list(dict.fromkeys([source, *wanted])) if is_table or is_bilingual(name) else [*wanted, source][:1]


def form_of(document: Document) -> TextForm:
    """Says how a text file was saved. It is empty for the kinds of file that say so themselves."""
    return document.form if isinstance(document, ParagraphDocument | TableDocument | TextDocument) else UNKNOWN_FORM


def notices_of(document: Document) -> list[Notice]:
    return document.notices if isinstance(document, ParagraphDocument | TmxDocument | XliffDocument) else []


def targets_of(document: Document) -> set[str]:
    """Return the languages that a bilingual file is meant for. It can hold a translation into no other."""
    return document.target_languages if isinstance(document, XliffDocument) else set()


def is_office(name: str) -> bool:
    return _suffix(name) in OFFICE_SUFFIXES


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()


def _starts_with_header(file: IO[bytes], name: str, columns: list[str], form: TextForm) -> bool:
    """Excel saves "Unicode text" as a .txt file of tab-separated cells."""
    with open_text(file, name, form) as text:
        cells = column_names(text.readline(10_000).split("\t"))
    return len(cells) > 1 and not set(cells).isdisjoint(columns)
