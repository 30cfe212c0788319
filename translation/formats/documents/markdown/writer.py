"""Writes pieces as Markdown that the parser reads back as those pieces, with as little escaping as will do."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from enum import IntEnum

from translation.formats.cells import visible
from translation.formats.documents.paragraphs.pieces import Piece, Wrapper, grouped

_NOTHING = "&#8203;"  # a space of no width, beside which every mark is read as it is meant
_MARKS = re.compile(r"[\\`*\[\]<$~|]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|!$")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# At the start of a line these would begin a list, a heading, a quotation, code or a rule. It ends before the mark.
_BLOCK_START = re.compile(
    r"[ \t]*(?:\d{1,9}(?=[.)](?:\s|$))|(?=(?:[-+*]|#{1,6})(?:\s|$)|>|~~~|```|[-=_*|:][-=_*|:\s]*$))"
)
_EDGES = re.compile(r"(\s*)(.*?)(\s*)", re.DOTALL)


class _Care(IntEnum):
    NONE = 0
    ESCAPED = 1  # characters that could be read as marks
    PADDED = 2  # all punctuation is escaped, and nothing stands directly beside a mark


def markdown_of(pieces: list[Piece], read: Callable[[str], list[Piece] | None], code_spans: int) -> str:
    """`read` parses a text where it is to stand, and gives nothing if it has become another kind of block."""
    pieces = list(map(_in_one_link, pieces))
    for care in (_Care.NONE, _Care.ESCAPED):
        text = _Writer(care).written(pieces, 0).strip(" \t")
        found = read(text)
        if found is not None and _shape(found) == _shape(pieces) and _keeps_code(pieces, found, code_spans):
            return text
    return _Writer(_Care.PADDED).written(pieces, 0).strip(" \t")


def count_code(pieces: list[Piece]) -> int:
    return sum(piece.kind == "literal" for piece in pieces)


def _keeps_code(wanted: list[Piece], found: list[Piece], most: int) -> bool:
    """Code that someone has edited is still code, but a backtick that an engine has added makes none."""
    old, new = (Counter("".join(p.native) for p in each if p.kind == "literal") for each in (wanted, found))
    return old <= new and count_code(found) <= most


class _Writer:
    def __init__(self, care: _Care) -> None:
        self._care, self._starts_line = care, True

    def written(self, pieces: list[Piece], depth: int) -> str:
        parts: list[tuple[Wrapper | None, str]] = []
        for wrapper, group in grouped(pieces, depth):
            if wrapper:
                self._starts_line = False
            parts.append((wrapper, self.written(group, depth + 1) if wrapper else "".join(self._texts(group))))
        text = ""
        for (wrapper, inner), (following, after) in zip(parts, [*parts[1:], (None, "")], strict=False):
            text += self._wrapped(wrapper, inner, text[-1:], "" if following else after[:1]) if wrapper else inner
        return text

    def _texts(self, pieces: list[Piece]) -> Iterator[str]:
        plain = ""
        for piece in [*pieces, Piece("end")]:
            if piece.kind == "text" and not piece.native:
                plain += piece.text
                continue
            yield self._escaped(visible(plain))
            plain, written = "", "".join(piece.native or ())
            if written:
                self._starts_line = written.endswith("\n")
            is_padded = self._care == _Care.PADDED and written not in ("", "\n") and piece.kind != "end"
            yield f"{_NOTHING}{written}{_NOTHING}" if is_padded else written

    def _escaped(self, text: str) -> str:
        if self._care == _Care.PADDED:
            text = _PUNCTUATION.sub(lambda mark: f"&#{ord(mark[0])};", text)
        elif self._care == _Care.ESCAPED:
            text = _MARKS.sub(r"\\\g<0>", text)
        if self._starts_line and (start := _BLOCK_START.match(text)):
            text = f"{start[0]}\\{text[start.end() :]}"
        self._starts_line &= not text.strip()
        return text

    def _wrapped(self, wrapper: Wrapper, inner: str, before: str, after: str) -> str:
        opening, closing = "".join(wrapper.opening), "".join(wrapper.closing)
        if opening[0] not in "*_~":
            return opening + inner + closing
        if self._care == _Care.PADDED:
            return f" {opening}{_NOTHING}{inner}{_NOTHING}{closing} "
        edges = _EDGES.fullmatch(inner)
        assert edges is not None  # the pattern matches anything
        lead, words, trail = edges.groups()
        # A mark between a letter and punctuation is not read as one, and `_` is not read inside a word.
        touches = before.isalnum() and not lead, after.isalnum() and not trail
        mark = opening.replace("_", "*") if any(touches) else opening
        bare = words.strip("*_~") or words
        lead += " " * (touches[0] and not bare[:1].isalnum())
        trail += " " * (touches[1] and not bare[-1:].isalnum())
        return lead + mark + words + mark + trail


def _in_one_link(piece: Piece) -> Piece:
    """Markdown has no link inside a link."""
    outer = [each for each in piece.wrappers if each.opening == ["["]][:-1]
    return piece._replace(wrappers=tuple(each for each in piece.wrappers if each not in outer))


def _shape(pieces: list[Piece], depth: int = 0) -> str:
    """Spells out what a reader would get, apart from white space and from which of two marks was used."""
    parts = []
    for wrapper, group in grouped(pieces, depth):
        if wrapper:
            parts.append(f"\0{sorted(wrapper.emphasis)}{wrapper.link}\1{_shape(group, depth + 1)}\2")
        else:
            parts += [_spelling(piece) for piece in group if piece.kind != "wrap"]
    return "".join("".join(parts).split())


def _spelling(piece: Piece) -> str:
    if piece.kind in ("text", "literal", "ruby"):
        return visible(piece.text)
    written = "".join(piece.native or ())
    if piece.kind == "object" and written.startswith("\\"):  # marks that failed to pair are text once escaped
        return piece.label
    return "\3" if piece.kind == "break" else written and f"\4{written}\5"
