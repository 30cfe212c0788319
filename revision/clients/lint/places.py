"""Finding where a document's words lie in its file, although its reader has taken the markup out from among them."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from translation.formats.documents import Passage
from translation.formats.documents.table import ROWS_A_SHEET
from translation.markup.chips import CHIP

_LINE_END = re.compile(r"\r\n?|\n")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_LINE_IN_LABEL = re.compile(r", line (\d+)$")
# What a table or an XML file does not hold as it is read: a tag's chip, or a character that is escaped.
_REWRITTEN = re.compile(rf"""{CHIP}|["'&<>\r\n]""")
MARKUP_A_CHARACTER, MARKUP_A_PASSAGE = 10, 2_000  # the most that is looked through
WELL_MATCHED = 0.9


class Position(NamedTuple):
    line: int  # both count from 1, and a column counts code points
    column: int


class Places:
    """The places of a document's passages. Without a `source`, the file is not text, and a passage counts as a line."""

    def __init__(self, passages: Sequence[Passage], source: str | None) -> None:
        self._passages, self._source, self._cursor = passages, source or "", 0
        self._line_starts = [0, *(end.end() for end in _LINE_END.finditer(self._source))]
        self._starts = sorted({start for each in passages if (start := self._start_of(each)) is not None})
        self._offsets = None if source is None else list(map(self._find, passages))

    def position(self, number: int, offset: int) -> Position:
        """Return the position of one character of the passage with that index."""
        if self._offsets is None:
            return Position(self._passages[number].place % ROWS_A_SHEET, offset + 1)
        at = self._offsets[number][offset]
        line = bisect_right(self._line_starts, at)
        return Position(line, at - self._line_starts[line - 1] + 1)

    def _start_of(self, passage: Passage) -> int | None:
        line = _LINE_IN_LABEL.search(passage.label)
        return self._line_starts[min(int(line[1]), len(self._line_starts)) - 1] if line else None

    def _find(self, passage: Passage) -> Sequence[int]:
        start = self._start_of(passage)
        if start is None or passage.codes is not None:
            offsets: Sequence[int] = self._in_order(passage.text, max(start or 0, self._cursor))
        else:
            offsets = self._from_line(passage.text, start)
        self._cursor = offsets[-1] + 1 if offsets else self._cursor
        return offsets

    def _in_order(self, text: str, at: int) -> list[int]:
        offsets: list[int] = []
        for match in re.finditer("[^\n]+", _REWRITTEN.sub(lambda each: "\n" * len(each[0]), text)):
            piece, gap = match[0], match.start() - len(offsets)
            found = self._source.find(piece, at)
            offsets += [at] * gap + (list(range(found, found + len(piece))) if found >= 0 else [at] * len(piece))
            at = found + len(piece) if found >= 0 else at
        return offsets + [at] * (len(text) - len(offsets))

    def _from_line(self, text: str, start: int) -> Sequence[int]:
        line_end = found.end() if (found := _LINE_END.search(self._source, start)) else len(self._source)
        # Several passages may share a line, as a table's cells do.
        after_last = self._cursor if start < self._cursor < line_end else start
        for begin in (after_last, start):
            if begin <= (at := self._source.find(text, begin, line_end + len(text))) < line_end:
                return range(at, at + len(text))
        furthest = after_last + MARKUP_A_CHARACTER * len(text) + MARKUP_A_PASSAGE
        following = self._starts[(later := bisect_right(self._starts, start)) : later + 1]
        blank = _BLANK_LINE.search(self._source, after_last, furthest)
        # The nearest end comes first, since the same words may stand further on with less markup.
        for end in sorted({blank.start() if blank else furthest, min([furthest, *following]), furthest}):
            offsets, share = aligned(text, self._source[after_last:end])
            if share >= WELL_MATCHED:
                break
        return [after_last + offset for offset in offsets]


def aligned(text: str, marked_up: str) -> tuple[Sequence[int], float]:
    """Return where each character of a text stands in a marked-up form of it, and the share that was found there."""
    if text == marked_up:
        return range(len(text)), 1.0
    offsets: list[int] = []
    found = after = 0
    for ours, theirs, size in SequenceMatcher(None, text, marked_up, autojunk=False).get_matching_blocks():
        offsets += [min(after, max(len(marked_up) - 1, 0))] * (ours - len(offsets)) + list(range(theirs, theirs + size))
        found, after = found + size, theirs + size
    return offsets, found / (len(text) or 1)
