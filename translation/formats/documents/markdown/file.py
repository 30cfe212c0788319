"""Markdown as paragraphs. Whatever lies outside the paragraphs that change is written back character for character."""

import re
from collections import ChainMap
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, count, repeat
from typing import IO, Any

from markdown_it.token import Token

from translation.errors import UserError, gettext
from translation.formats.documents.base import Notice, line_labels, write_text
from translation.formats.documents.markdown.syntax import parser, pieces_of
from translation.formats.documents.markdown.writer import count_code, markdown_of
from translation.formats.documents.paragraphs.outline import Cell, Role, list_item
from translation.formats.documents.paragraphs.paragraph import Paragraph
from translation.formats.documents.paragraphs.pieces import Piece
from translation.formats.documents.web.page import Html
from translation.text.spans import Span

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
# Two rules with prose between them are not front matter, which starts with a key.
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*(?:\r\n?|\n)(?=(?:#.*\s+)*(?:[\w\"'-][\w\"' .-]*(?::\s| ?=)|\[\w)|\1)"
    r"(?:[^\r\n]*(?:\r\n?|\n))*?(?:\1|\.\.\.)[ \t]*(?:\r\n?|\n|\Z)"
)


class MarkdownFile:
    def __init__(self, source: str, encoding: str, name: str, language: str) -> None:
        self._source, self._encoding, self._name, self._language = source, encoding, name, language
        self._lines, self._label_of = _LINE.findall(source), line_labels(name)
        self._starts = list(accumulate(map(len, self._lines), initial=0))
        if "\0" in source:
            line = next(number for number, each in enumerate(self._lines, start=1) if "\0" in each)
            raise UserError(
                gettext("%(name)s, line %(line)s: a NUL character, so this is not text.") % {"name": name, "line": line}
            )
        self.paragraphs: list[Paragraph] = []
        self.notices: list[Notice] = []
        self._new: dict[Span, str | Html] = {}
        self._definitions: dict[str, Any] = {}
        self._keys, self._taken = count(), 0  # the keys tell tables apart, and items of lists
        front = found[0] if (found := _FRONT_MATTER.match(source)) else ""
        tokens = parser().parse("\n" * len(_LINE.findall(front)) + source[len(front) :], self._definitions)
        self._after_definitions = {each["map"][1] for each in self._definitions.get("references", {}).values()}
        for token, holder, role in self._with_roles(tokens):
            self._read(token, holder, role)

    def set_language(self, language: str) -> None:
        for html in self._new.values():
            if isinstance(html, Html):
                html.set_language(language)

    def save(self, out: IO[bytes]) -> None:
        pieces: list[str] = []
        taken = 0
        for span, new in sorted(self._new.items()):
            pieces += self._source[taken : span.start], str(new)
            taken = span.end
        write_text(out, self._encoding, lambda: [*pieces, self._source[taken:]])

    def _with_roles(self, tokens: list[Token]) -> Iterator[tuple[Token, Token, Role]]:
        """Yields each token that holds text, with the one that it lies in and what it is to a reader."""
        opened: list[Token] = []
        cell = Cell(0, 0, 0)
        for token in tokens:
            if token.type == "table_open":
                cell = Cell(next(self._keys), -1, 0)
            elif token.type == "tr_open":
                cell = cell._replace(row=cell.row + 1, column=-1)
            elif token.type in ("th_open", "td_open"):
                cell = cell._replace(column=cell.column + 1, is_header=token.tag == "th")
            elif token.type == "ordered_list_open":
                token.meta["numbers"] = count(int(token.attrs.get("start", 1)))
            elif token.type == "list_item_open":
                token.meta |= {"item": next(self._keys), "number": next(opened[-1].meta.get("numbers", repeat(None)))}
            if token.nesting:
                opened = [*opened, token] if token.nesting == 1 else opened[:-1]
            elif token.map:
                yield token, (opened or [token])[-1], _role(opened, cell)

    def _read(self, token: Token, holder: Token, role: Role) -> None:
        assert token.map is not None
        first, end = token.map
        label = self._label_of(first + 1)
        if token.type == "inline" and (span := self._span(token, holder)):
            pieces = pieces_of(token, self._language)
            put = partial(self._put, span, token, holder, count_code(pieces))
            self.paragraphs.append(Paragraph(pieces, put, label, role))
        elif token.type == "html_block" and token.content.strip():
            lines = "".join(self._lines[first:end])
            start = max(self._lines[first].rfind(token.content.strip().split("\n")[0]), 0)
            if lines[start:].split() == token.content.split():  # no marks of a quotation stand among its lines
                html = Html(lines[start:], self._name, self._language, self._keys, first + 1)
                self._new[Span(self._starts[first] + start, self._starts[end])] = html
                self.paragraphs += html.paragraphs
        elif token.type in ("fence", "code_block") or token.type.startswith("math_block"):
            code = Paragraph([Piece("literal", token.content.rstrip("\n"))], lambda _: None, label, Role("code"))
            self.paragraphs.append(code)
            if token.type == "fence" and not token.level and len(_LINE.findall(token.content)) == end - first - 1:
                self.notices.append("unclosed code")

    def _span(self, token: Token, holder: Token) -> Span | None:
        """The parser gives only the lines of a block, in which its text is looked for."""
        assert token.map is not None
        line, lines = self._lines[token.map[0]], token.content.split("\n")
        start, first, last = self._starts[token.map[0]], lines[0].strip(" \t"), lines[-1].strip(" \t")
        if holder.tag in ("th", "td"):
            written = first.replace("|", "\\|")
            if (at := self._source.find(written, max(start, self._taken), start + len(line))) < 0:
                return None
            self._taken = at + len(written)
            return Span(at, self._taken)
        if holder.type == "admonition_title_open" and first.isascii() and f'"{first}"' not in line:
            return None  # it is the kind of note, and no title
        number = token.map[0] + len(lines) - 1
        # Marks stand before a line's text, and only a heading has any after it.
        if (begins := line.rfind(first)) < 0 or (ends := self._lines[number].rfind(last)) < 0:
            return None
        return Span(start + begins, self._starts[number] + ends + len(last))

    def _put(self, span: Span, token: Token, holder: Token, code_spans: int, pieces: list[Piece]) -> None:
        assert token.map is not None
        first, is_cell = token.map[0], holder.tag in ("th", "td")
        if is_cell:
            frame = "|{}|\n|-|"
        elif holder.type == "heading_open":
            frame = "# {}" if holder.markup.startswith("#") else "{}\n---"
        else:
            frame = "[\u2060]: _\n{}" if first in self._after_definitions else "{}"

        def framed(text: str) -> str:
            return text.replace("|", "\\|") if is_cell else text

        def read(text: str) -> list[Piece] | None:
            known = {"references": ChainMap({}, self._definitions.get("references", {}))}
            found = [each for each in parser().parse(frame.format(framed(text)), known) if each.nesting >= 0]
            kinds = [each.tag for each in found if each.type != "inline"]
            wanted = ["table", "thead", "tr", "th"] if is_cell else ["p" if holder.tag == "p" else found[0].tag]
            is_alike = (
                found and kinds == wanted and (holder.type == "heading_open") == (found[0].type == "heading_open")
            )
            return pieces_of(found[-1], self._language) if is_alike else None

        text = framed(markdown_of(pieces, read, code_spans))
        if "\n" in text:  # each further line needs what stood before the second, such as the marks of a quotation
            line, second = self._lines[first], "".join(self._lines[first + 1 : first + 2])
            margin = second[: max(second.rfind([*token.content.split("\n"), ""][1].strip(" \t")), 0)]
            text = text.replace("\n", line[len(line.rstrip("\r\n")) :] + margin)
        self._new[span] = text


def _role(opened: list[Token], cell: Cell) -> Role:
    tags, kinds = [each.tag for each in opened], [each.type for each in opened]
    if "table" in tags:
        return Role(cell=cell)
    if kinds[-1:] == ["heading_open"]:
        return Role("heading", int(tags[-1][1]))
    if items := [each.meta for each in opened if each.tag == "li"]:
        return list_item(len(items), items[-1]["number"])._replace(item=items[-1]["item"])
    if "footnote_reference_open" in kinds:
        return Role("note")
    return Role("quote" if "blockquote" in tags or "admonition_open" in kinds else "paragraph")
