"""Reading XML fragments as localisation tools really write them, with a bare & or < here and there."""

import html
import re
from functools import lru_cache
from html.entities import html5
from xml.parsers import expat

from translation.markup.codes import code_pairs, holds_native_code, name_of
from translation.markup.segment import Role, Segment, Tag

DEEPEST = 100  # tags nested deeper are read as text
# A tag with a real name and quoted attributes, a comment, or an instruction. It is strict so that `a < b > c` is text.
TAG = r"""</?[^\W\d][\w.:-]*(?:\s+[\w.:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*/?>|<!--.*?-->|<\?.*?\?>"""
ENTITY = r"&(?:\w+|#\d{1,7}|#x[0-9A-Fa-f]{1,6});"
_MARKUP = re.compile(rf"({TAG}|<!\[CDATA\[.*?\]\]>)", re.DOTALL)
_ENTITY = re.compile(ENTITY)
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[0-9A-Fa-f]+);)")

Piece = tuple[str, Role | None]  # text has no role


def parse(fragment: str) -> Segment:
    """Split a fragment into its text and its tags. It never fails: whatever is not a paired or a lone tag is text."""
    if "<" not in fragment:
        return Segment(unescaped(fragment))
    text, tags, strays = "", [], []
    for piece, role in _with_code_pairs(_pieces(fragment)):
        if role:
            tags.append(Tag(len(text), piece, role))
        elif piece.startswith("<![CDATA[") and piece.endswith("]]>"):
            text += piece[9:-3]
        else:
            text += unescaped(piece)
            strays += [piece] if _MARKUP.fullmatch(piece) else []
    return Segment(text, tuple(tags), tuple(strays))


def unescaped(text: str) -> str:
    """Replace entities with their characters.

    HTML's entities are understood too, but only with their semicolon: `?a=1&copy=2` is a URL.
    """
    return _ENTITY.sub(lambda name: html5.get(name[0][1:]) or _numbered(name[0]), text)


@lru_cache(maxsize=4096)
def is_well_formed(fragment: str) -> bool:
    # Expat, since lxml refuses a prefix such as mq: that only the fragment's document declares.
    try:
        expat.ParserCreate().Parse(f"<fragment>{fragment}</fragment>".encode(errors="surrogatepass"), True)
    except expat.ExpatError:
        return False
    return True


def _numbered(entity: str) -> str:
    return html.unescape(entity) if entity[1] == "#" else entity


def _pieces(fragment: str) -> list[Piece]:
    pieces: list[Piece] = []
    waiting: list[tuple[int, str]] = []  # each start tag's place and markup
    for number, piece in enumerate(_MARKUP.split(fragment)):
        markup = _mended(piece)
        if number % 2 == 0 or piece.startswith("<!["):
            pieces.append((piece, None))
        elif not piece.startswith("</"):
            pieces.append((markup, "alone") if is_well_formed(markup) else (piece, None))
            if len(waiting) < DEEPEST and is_well_formed(f"{markup}</{name_of(piece)}>"):
                waiting.append((len(pieces) - 1, markup))
        elif depths := [depth for depth, (_, start) in enumerate(waiting) if is_well_formed(start + piece)]:
            first, start = waiting[depths[-1]]
            del waiting[depths[-1] :]
            content = _mended("".join(inner for inner, _ in pieces[first + 1 :]))
            if holds_native_code(start, content) and is_well_formed(content):
                pieces[first:] = [(start + content + piece, "alone")]
            else:
                pieces[first] = (start, "open")
                pieces.append((piece, "close"))
        else:
            pieces.append((piece, None))
    return pieces


def _mended(markup: str) -> str:
    return markup if markup.startswith(("<!--", "<?")) else _BARE_AMPERSAND.sub("&amp;", markup)


def _with_code_pairs(pieces: list[Piece]) -> list[Piece]:
    """Let codes such as <bpt> and <ept> open and close like other tags, unless they overlap another pair."""
    for last, first in code_pairs([piece if role == "alone" else "" for piece, role in pieces]).items():
        depth = 0
        for _, role in pieces[first:last]:
            depth += (role == "open") - (role == "close")
            if not 0 <= depth < DEEPEST:
                break
        if depth == 0:
            pieces[first], pieces[last] = (pieces[first][0], "open"), (pieces[last][0], "close")
    return pieces
