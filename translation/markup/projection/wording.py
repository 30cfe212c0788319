"""A text in any language as a row of words, between which tags may stand."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import pairwise
from unicodedata import normalize

import numpy as np
import regex
from numpy.typing import NDArray

from translation.markup.projection.expressions import expressions_in
from translation.text.scripts import is_japanese
from translation.text.spans import Span
from translation.text.words import Analysable, words

_UNSPACED = r"\p{Han}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# A number with its separators; a run of letters in a script that has spaces, with an elided apostrophe as in l'eau; or
# else any one visible character.
_WORD = regex.compile(
    rf"\d+(?:[.,]\d+)*|[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]+(?:['’](?=\p{{L}}{{2}}))?|(?=\S)\X", regex.V1
)
LONGEST_SMALL_WORD = 3


class Kind(IntEnum):
    NAME = 0  # a noun; where there is no analyser, any word that is not small
    PREDICATE = 1
    SMALL = 2  # a particle, an article and the like
    PREFIX = 3
    SUFFIX = 4
    MARK = 5
    EDGE = 6  # beyond the first word or the last


_KINDS = {"名詞": Kind.NAME, "形状詞": Kind.NAME, "助詞": Kind.SMALL, "助動詞": Kind.SMALL, "記号": Kind.NAME}
_KINDS |= {"接頭辞": Kind.PREFIX, "接尾辞": Kind.SUFFIX}


@dataclass(frozen=True)
class Wording:
    """A text as words and gaps. Gap `n` lies before word `n`, so a stretch of words is a pair of gaps."""

    text: str
    spans: list[Span]
    kinds: NDArray[np.int64]
    is_japanese: bool

    @classmethod
    def of(cls, text: str, whole: Sequence[Span] = (), cuts: Collection[int] = ()) -> "Wording":
        """Split a text into words. Each of `whole` is one word, and no word runs over one of `cuts`."""
        japanese = is_japanese(text)
        found = _japanese_words(text) if japanese else {Span(*word.span()): None for word in _WORD.finditer(text)}
        inside = {offset for span in whole for offset in range(span.start + 1, span.end)}
        edges = {edge for span in [*found, *whole] for edge in span} - inside | set(cuts)
        spans = [Span(*pair) for pair in pairwise(sorted(edges)) if text[slice(*pair)].strip()]
        kinds = [_kind(span.of(text), found.get(span), span == spans[0]) for span in spans]
        return cls(text, spans, np.array(kinds, np.int64), japanese)

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def words(self) -> list[str]:
        return [span.of(self.text) for span in self.spans]

    @cached_property
    def folded(self) -> list[str]:
        return [normalize("NFKC", word).casefold() for word in self.words]

    @cached_property
    def expressions(self) -> list[Span]:
        """Find the fixed expressions in the text, as spans of its words."""
        return list(map(self.stretch, expressions_in(self.text)))

    @cached_property
    def gaps(self) -> list[Span]:
        edges = [0, *(edge for span in self.spans for edge in span), len(self.text)]
        return list(map(Span, edges[::2], edges[1::2]))

    @cached_property
    def spaced(self) -> NDArray[np.bool_]:
        """Tell for each gap whether it holds white space or is an end of the text."""
        spaced = np.array([gap.start < gap.end for gap in self.gaps])
        spaced[[0, -1]] = True
        return spaced

    @cached_property
    def joints(self) -> NDArray[np.bool_]:
        """Tell for each gap whether it lies inside something written as one word, as in `low-skilled` or `S4`."""
        letters = [word.isalnum() and (word.isascii() or not self.is_japanese) for word in self.words]
        joins = np.pad(np.array(letters) | np.isin(self.words, ("-", "_", "/")), 1)
        return joins[:-1] & joins[1:] & ~self.spaced

    @cached_property
    def kinds_before(self) -> NDArray[np.int64]:
        return np.append(Kind.EDGE, self.kinds)

    @cached_property
    def kinds_after(self) -> NDArray[np.int64]:
        return np.append(self.kinds, Kind.EDGE)

    def gap_at(self, offset: int) -> int:
        return bisect_left(self.spans, (offset, offset))

    def stretch(self, span: Span) -> Span:
        """Turn a span of characters into the span of its words."""
        return Span(self.gap_at(span.start), self.gap_at(span.end))

    def text_of(self, start: int, end: int) -> str:
        return self.text[self.gaps[start].end : self.gaps[end].start]


def _japanese_words(text: str) -> dict[Span, Kind | None]:
    found: dict[Span, Kind | None] = {}
    for start, end, lexeme in words(Analysable.of(text)):
        surface = text[start:end]
        if surface.isascii() or not surface.isalnum():  # the analyser runs marks and spaces together
            found |= {Span(*word.span()): Kind.NAME for word in _WORD.finditer(text, start, end)}
        else:
            found[Span(start, end)] = _KINDS.get(lexeme.pos, Kind.PREDICATE)
    return found


def _kind(word: str, analysed: Kind | None, is_first: bool) -> Kind:
    if not any(map(str.isalnum, word)):
        return Kind.MARK
    if analysed is not None:
        return analysed
    is_plain = word.islower() or (is_first and word.istitle())
    is_small = (is_plain and len(word) <= LONGEST_SMALL_WORD) or word.endswith(("'", "’"))
    return Kind.SMALL if is_small else Kind.NAME
