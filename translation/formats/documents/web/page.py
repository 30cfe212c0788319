"""HTML as paragraphs. Whatever lies outside the paragraphs that change is written back character for character."""

import re
from collections.abc import Iterator
from functools import partial
from html import escape, unescape
from itertools import count
from typing import IO

from translation.formats.cells import visible
from translation.formats.documents.base import Notice, line_labels
from translation.formats.documents.paragraphs.outline import HIDDEN
from translation.formats.documents.paragraphs.paragraph import Paragraph
from translation.formats.documents.paragraphs.pieces import Piece, grouped, lines_of, wordless
from translation.formats.documents.web.blocks import OpenBlocks
from translation.formats.documents.web.inline import INLINE, InlineHtml, Markup, is_translated
from translation.formats.documents.web.tokens import Token, tokens_of
from translation.text.scripts import is_spaced, primary

_ATTRIBUTE = re.compile(r"""(?<=[\s"'/])([^\s=/>"']+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_WORDED = {"alt", "title", "placeholder", "aria-label"}
_WORDED_META = {"description", "keywords", "og:title", "og:description", "twitter:title", "twitter:description"}
_SPACE_OR_REFERENCE = re.compile(r"([ \t\r\n\f]*[\t\r\n\f][ \t\r\n\f]*| {2,}|&#?\w+;?)", re.ASCII)
_DECLARES_UTF_8 = re.compile(r"""(?:charset|encoding)\s*=\s*["']?utf-?8""", re.IGNORECASE)


class Html:
    """`str` gives the HTML as it now stands."""

    def __init__(self, html: str, name: str, language: str, tables: Iterator[int], first_line: int = 1) -> None:
        self._name, self._language, self._lines_before = name, language, first_line - 1
        self._label_of = line_labels(name)
        self.paragraphs: list[Paragraph] = []
        self._written: list[Markup] = []
        self._languages: list[tuple[Markup, int]] = []  # where the source's language is named
        self._blocks = OpenBlocks(tables)
        self._begin_paragraph()
        for token in tokens_of(html):
            self._read(token)
        self._end_paragraph()

    def __str__(self) -> str:
        return "".join(part for markup in self._written for part in markup)

    def set_language(self, language: str) -> None:
        """It must come before any paragraph is put, since that joins the parts of its tags."""
        for markup, at in self._languages:
            markup[at] = f'"{escape(language)}"' if markup[at] else f' lang="{escape(language)}"'

    def _begin_paragraph(self) -> None:
        self._inline, self._first, self._label = InlineHtml(), len(self._written), ""
        self._attributes: list[Paragraph] = []

    def _end_paragraph(self) -> None:
        pieces, role = self._inline.pieces(), self._blocks.role
        if not self._blocks.is_translated:
            pieces = [Piece("literal", "".join(_as_shown(piece, is_code=role.kind == "code") for piece in pieces))]
        if (role.cell and role.cell.column >= 0) or any(piece.text.strip() for piece in pieces):
            put = partial(_put, self._written[self._first :])
            self.paragraphs.append(Paragraph(pieces, put, self._label or self._name, role))
        self.paragraphs += self._attributes
        self._begin_paragraph()

    def _read(self, token: Token) -> None:
        label = self._label_of(token.line + self._lines_before)
        is_block = bool(token.tag) and token.tag not in INLINE and not self._inline.is_in_embedded
        if is_block:
            self._end_paragraph()
        if is_block and token.kind == "end":
            self._blocks.end(token.tag)
        elif is_block and token.kind == "start":
            self._blocks.start(token.tag, token.attributes)
        markup = self._in_parts(token, label) if token.kind in ("start", "closed") else [token.written]
        self._written.append(markup)
        if is_block:
            self._first += 1
        elif token.kind == "text":
            self._label = self._label or (label if token.written.strip() else "")
            for piece in self._text(token.written):
                self._inline.add(piece)
        elif token.kind == "other":
            self._inline.add(wordless("anchor", markup))
        elif token.kind == "end":
            self._inline.end_tag(token.tag, markup)
        else:
            self._inline.start_tag(token.tag, token.attributes, markup, is_closed=token.kind == "closed")

    def _text(self, written: str) -> Iterator[Piece]:
        parts = _SPACE_OR_REFERENCE.split(written)
        for at, part in enumerate(parts):
            if at % 2 == 0 or part.startswith("&"):
                text = unescape(part) if at % 2 else part
                if part:
                    yield Piece("text", text, None if text == part else [part]) if text else wordless("anchor", [part])
                continue
            # A line that is wrapped in the file parts only words that are written with spaces.
            sides = parts[at - 1][-1:] + parts[at + 1][:1]
            is_space = is_spaced(self._language) or "\n" not in part or (len(sides) == 2 and sides.isascii())
            yield Piece("text", " ", [part]) if is_space else Piece("wrap", "", [part])

    def _in_parts(self, token: Token, label: str) -> Markup:
        """Cuts a start tag so that each value that holds words, or names the source's language, is a part."""
        markup: Markup = []
        taken, attributes = 0, token.attributes
        worded = set(_WORDED) if self._blocks.is_translated and is_translated(attributes) is not False else set()
        if worded and (attributes.get("name") or attributes.get("property") or "").lower() in _WORDED_META:
            worded.add("content")
        if worded and token.tag == "input" and attributes.get("type") in ("submit", "button", "reset"):
            worded.add("value")
        for found in _ATTRIBUTE.finditer(token.written):
            name = found[1].lower()
            value = attributes.get(name) or ""
            if name in ("lang", "xml:lang") and (token.tag == "html" or primary(value) == primary(self._language)):
                self._languages.append((markup, len(markup) + 1))
            elif name in worded and not self._inline.is_in_whole:
                put = partial(_put_value, markup, len(markup) + 1)
                self._attributes.append(Paragraph(lines_of(value), put, label, HIDDEN))
            else:
                continue
            markup += token.written[taken : found.start(2)], found[2]
            taken = found.end()
        markup.append(token.written[taken:])
        if token.tag == "html" and "lang" not in attributes and markup[-1].endswith(">"):
            markup[-1:] = markup[-1][:-1], "", ">"
            self._languages.append((markup, len(markup) - 2))
        return markup


class HtmlFile:
    def __init__(self, html: str, encoding: str, name: str, language: str) -> None:
        # Text that is all ASCII does not show which encoding its page declares.
        may_be_other = encoding == "utf_8" and html.isascii() and not _DECLARES_UTF_8.search(html)
        self._encoding = "ascii" if may_be_other else encoding
        self._html = Html(html, name, language, count())
        self.paragraphs = self._html.paragraphs
        self.notices: list[Notice] = []

    def set_language(self, language: str) -> None:
        self._html.set_language(language)

    def save(self, out: IO[bytes]) -> None:
        out.write(str(self._html).encode(self._encoding, "xmlcharrefreplace"))


def _as_shown(piece: Piece, *, is_code: bool) -> str:
    if is_code and piece.native and piece.kind != "end":
        return unescape(re.sub("<[^>]*>", "", "".join(piece.native)))
    return piece.text


def _put(written: list[Markup], pieces: list[Piece]) -> None:
    html = _html(pieces, 0)
    for markup in written:
        markup.clear()
    written[0].append(html)


def _html(pieces: list[Piece], depth: int) -> str:
    parts: list[str] = []
    for wrapper, group in grouped(pieces, depth):
        if wrapper:
            parts += [*wrapper.opening, _html(group, depth + 1), *wrapper.closing]
            continue
        for piece in group:
            parts += piece.native or [escape(visible(piece.text), quote=False) * (piece.kind == "text")]
    return "".join(parts)


def _put_value(markup: Markup, at: int, pieces: list[Piece]) -> None:
    value = "".join(piece.text if piece.kind == "text" else piece.native for piece in pieces)
    markup[at] = '"' + escape(visible(value), quote=False).replace('"', "&quot;") + '"'
