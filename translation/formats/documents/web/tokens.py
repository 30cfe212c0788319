"""HTML as a row of tags and texts that, joined, give back every character of it."""

from html.parser import HTMLParser
from itertools import accumulate
from typing import Literal, NamedTuple

from translation.formats.documents.web.inline import Attributes

TokenKind = Literal["start", "closed", "end", "text", "other"]


class Token(NamedTuple):
    kind: TokenKind
    tag: str
    attributes: Attributes
    line: int
    written: str


def tokens_of(html: str) -> list[Token]:
    """The standard library's parser says where each token lies, and mends nothing, which lxml's cannot be told."""
    parser = _Parser()
    parser.feed(html)
    parser.close()
    lines = list(accumulate((len(line) + 1 for line in html.split("\n")), initial=0))
    starts = [0, *(lines[token.line - 1] + column for token, column in parser.found), len(html)]
    tokens = [Token("other", "", {}, 1, ""), *(token for token, _ in parser.found)]
    return [
        token._replace(written=html[start:end]) for token, start, end in zip(tokens, starts, starts[1:], strict=False)
    ]


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[tuple[Token, int]] = []

    def _note(self, kind: TokenKind, tag: str = "", attributes: list[tuple[str, str | None]] | None = None) -> None:
        line, column = self.getpos()
        self.found.append((Token(kind, tag, dict(reversed(attributes or [])), line, ""), column))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("start", tag, attrs)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("closed", tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        self._note("end", tag)

    def handle_data(self, data: str) -> None:
        self._note("text")

    def handle_comment(self, data: str) -> None:
        self._note("other")

    def handle_decl(self, decl: str) -> None:
        self._note("other")

    handle_pi = unknown_decl = handle_comment

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Browsers read `<![…]>` as a comment, where some versions of this parser fail on it."""
        return self.parse_bogus_comment(i, report)
