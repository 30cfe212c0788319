"""Match quality: the one definition of how alike two segments are."""

import re
from typing import Any
from unicodedata import normalize

from rapidfuzz.distance import Levenshtein

from translation.formats.tmx.segments import split

POINT = 10_000  # quality is kept in whole fractions of a point, so that it compares exactly
EXACT = 100 * POINT
PENALTY = POINT  # for each of tags, case and width
_ATTRIBUTE = re.compile(r"""\s+[\w:.-]+=(?:"[^"]*"|'[^']*')""")


def fold(text: str) -> str:
    return normalize("NFKC", text).casefold()


def similarity(distance: Any, longest: Any) -> Any:
    """Turn an edit distance, or an array of them, into a similarity.

    `longest` is the longer text's length, and at least 1.
    """
    return (longest - distance) * EXACT // longest


def _outline(segment: str, codes: list[str]) -> list[str]:
    """Cut a segment into its texts and, between them, its codes without their attributes.

    Tools number and name codes afresh in each file, and a link may lead elsewhere, without changing the translation.
    """
    pieces = []
    for code in codes:
        before, _, segment = segment.partition(code)
        pieces += [before, _ATTRIBUTE.sub("", code)]
    return [*pieces, segment]


class Query:
    def __init__(self, segment: str) -> None:
        self.text, codes = split(segment)
        self.outline = _outline(segment, codes)
        self.key = fold(self.text)

    def quality(self, segment: str) -> int:
        """Score a segment against the query.

        The score is never more than the similarity of the folded texts, which is all that the index knows.
        """
        text, codes = split(segment)
        if (outline := _outline(segment, codes)) == self.outline:
            return EXACT
        key = fold(text)
        folded = Levenshtein.distance(self.key, key)
        with_case = Levenshtein.distance(normalize("NFKC", self.text), normalize("NFKC", text))
        with_width = Levenshtein.distance(self.text.casefold(), text.casefold())
        faults = (outline[1::2] != self.outline[1::2]) + (with_case > folded) + (with_width > folded)
        quality = similarity(folded, max(len(self.key), len(key), 1)) - faults * PENALTY
        return EXACT - PENALTY if quality == EXACT else max(quality, 0)
