"""A glossary as a file: a table with a column for each language, or TBX."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import IO, NamedTuple

from lxml import etree

from translation.errors import UserError, gettext
from translation.formats.cells import as_text, visible
from translation.formats.documents.xml_file import Node, XmlFile
from translation.formats.headings import SOURCE_HEADINGS, headings_of
from translation.formats.plain import TextForm
from translation.formats.streams import Sheet, as_csv, as_xlsx
from translation.formats.tables import TABLE_SUFFIXES, find_tables
from translation.memory.languages import compatible, listed

TBX_SUFFIXES = [".tbx", ".xml"]
SUFFIXES = [*sorted(TABLE_SUFFIXES), ".txt", *TBX_SUFFIXES]
FORMATS = ["csv", "xlsx", "tbx"]
TERM_HEADINGS = ["term", "用語", *SOURCE_HEADINGS]
# These say which language they mean only when there is one to translate into.
TRANSLATION_HEADINGS = ["translation", "target", "訳語", "訳", "訳文"]
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_REJECTED = re.compile("deprecated|superseded|notRecommended|obsolete|forbidden", re.IGNORECASE)


class Entry(NamedTuple):
    term: str
    translations: Mapping[str, str]  # by language, for those that it has
    label: str = ""  # where a person would look for it


class Glossary(NamedTuple):
    entries: list[Entry]
    unused: list[str]  # the file's columns or languages that were not asked for


def read_glossary(file: IO[bytes], name: str, source: str, targets: Sequence[str]) -> Glossary:
    suffix = PurePath(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise UserError(gettext("%(name)s is not a glossary. Give a CSV, xlsx or TBX file.") % {"name": name})
    glossary = (_read_tbx if suffix in TBX_SUFFIXES else _read_table)(file, name, source, targets)
    if not glossary.entries:
        wording = gettext("%(name)s has no terms in “%(language)s”.")
        raise UserError(wording % {"name": name, "language": source})
    return glossary


def write_glossary(entries: Iterable[Entry], kind: str, source: str, targets: Sequence[str]) -> bytes:
    """Write a glossary in one of `FORMATS`."""
    if kind == "tbx":
        return _as_tbx(entries, source, targets)
    rows = ([each.term, *(each.translations.get(language) for language in targets)] for each in entries)
    sheet = Sheet("glossary", [source, *targets], rows)
    return b"".join(as_csv(sheet) if kind == "csv" else as_xlsx([sheet]))


def _read_table(file: IO[bytes], name: str, source: str, targets: Sequence[str]) -> Glossary:
    def term_column(header: list[str]) -> str | None:
        return _column(header, source) or next((each for each in TERM_HEADINGS if each in header), None)

    tables = find_tables(file, name, lambda header: bool(term_column(header)), TextForm(source))
    if not tables:
        wording = gettext("%(name)s needs a header row that names the language of each column, such as %(names)s.")
        raise UserError(wording % {"name": name, "names": ", ".join([source, *targets])})
    entries, unused = [], []
    for table in tables:
        own = table.column(term_column(table.header) or "")
        vague = next((each for each in TRANSLATION_HEADINGS if each in table.header and len(targets) == 1), None)
        columns = {tag: table.column(found) for tag in targets if (found := _column(table.header, tag) or vague)}
        unused += [each for at, each in enumerate(table.header) if each and at not in (own, *columns.values())]
        for number, cells in table.rows([own, *columns.values()]):
            texts = [_tidy(cell if table.workbook else _as_typed(cell)) for cell in cells]
            translations, label = {tag: texts[at] for tag, at in columns.items() if texts[at]}, f"{table.name}:{number}"
            if texts[own] and not texts[own].startswith("```"):  # a table that was copied out of a chat
                entries.append(Entry(texts[own], translations, label))
            elif translations:
                raise UserError(gettext("%(place)s has a translation, but no term.") % {"place": label})
    return Glossary(entries, list(dict.fromkeys(unused)))


def _column(header: Sequence[str], language: str) -> str | None:
    named = [each for each in headings_of(language) if each in header]
    return next(iter(named or [each for each in header if each and compatible(each, language)]), None)


def _as_typed(cell: str) -> str:
    """Take off the apostrophe that an export puts before what a spreadsheet would take for a formula."""
    return cell[1:] if cell and as_text(cell[1:]) == cell else cell


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _read_tbx(file: IO[bytes], name: str, source: str, targets: Sequence[str]) -> Glossary:
    """Read TBX of 2002, 2008 or 2019. Each of a concept's terms gets the preferred term of each other language."""
    xml, entries, unused = XmlFile(file, name), [], set()
    for concept in xml.elements("tbx", ["termEntry", "conceptEntry"], other_roots=["martif"]):
        sections = [each for each in concept.children() if each.name in ("langSet", "langSec")]
        terms = [(each.get("lang"), text) for each in sections for text in _terms_of(each)]
        unused |= {tag for tag, _ in terms if not any(compatible(tag, each) for each in [source, *targets])}
        translations = {language: found[0] for language in targets if (found := _in_language(terms, language))}
        entries += [Entry(term, translations, f"{name}:{concept.line}") for term in _in_language(terms, source)]
    return Glossary(entries, [listed(unused)] if unused else [])


def _in_language(terms: Sequence[tuple[str, str]], language: str) -> list[str]:
    exact_first = sorted(terms, key=lambda each: each[0].casefold() != language.casefold())
    return [text for tag, text in exact_first if compatible(tag, language)]


def _terms_of(section: Node) -> list[str]:
    """List one language's terms, the preferred first, and without any that must not be used."""
    found = []
    for group in section.children():
        nodes = list(_descendants(group))
        status = " ".join(
            _text(each) for each in nodes if re.search("(?i)status|normative", each.get("type") or each.name)
        )
        text = next((_tidy(_text(each)) for each in nodes if each.name == "term"), "")
        if text and group.name in ("tig", "ntig", "termSec") and not _REJECTED.search(status):
            found.append(("preferred" not in status, text))
    return [text for _, text in sorted(found, key=lambda each: each[0])]


def _descendants(node: Node) -> Iterator[Node]:
    for child in node.children():
        yield child
        yield from _descendants(child)


def _text(node: Node) -> str:
    return "".join(each if isinstance(each, str) else _text(each) for each in node.content)


def _as_tbx(entries: Iterable[Entry], source: str, targets: Sequence[str]) -> bytes:
    """Write TBX-Basic of 2008, which more tools read than its successor."""
    add, root = etree.SubElement, etree.Element("martif", {"type": "TBX-Basic", _LANGUAGE: source})
    add(add(add(add(root, "martifHeader"), "fileDesc"), "sourceDesc"), "p").text = "Orikaeshi"
    body = add(add(root, "text"), "body")
    for number, entry in enumerate(entries, start=1):
        concept = add(body, "termEntry", id=f"t{number}")
        for language, text in [(source, entry.term), *((each, entry.translations.get(each)) for each in targets)]:
            if text:
                add(add(add(concept, "langSet", {_LANGUAGE: language}), "tig"), "term").text = visible(text)
    etree.ElementTree(root).write(out := io.BytesIO(), encoding="UTF-8", xml_declaration=True, pretty_print=True)
    return out.getvalue()
