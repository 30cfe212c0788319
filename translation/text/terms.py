"""Finding the terms of a glossary in a text, as whole words."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from translation.text.scripts import KANA, KANJI
from translation.text.spans import Span

_SPACED_LETTER = re.compile("[A-Za-z0-9À-ÖØ-öø-ɏ\u1e00-\u1eff]")
_JAPANESE_PAIR = re.compile(f"[{KANA}{KANJI}ー]{{2}}")
# The dictionary may read the last kana of a name that it lacks and the particle after it as one word.
_PARTICLE_PAIR = re.compile("[ぁ-ゖ][はがをにのとでもへや]")
# The dictionary cuts 総務部長 into 総務, 部 and 長, but it is a person, and not the department.
_PERSON_ENDINGS = ("長", "員")
AROUND = 12  # characters on each side of a term that decide where its words are


class Terms:
    """`Go` is not in `Google`, and 京都 is not in 東京都. Of two that start together, the longer is found."""

    def __init__(self, terms: Iterable[str], chinese: Collection[str] = ()) -> None:
        """The `chinese` terms are found anywhere, since there is no dictionary to say where their words end."""
        self._terms, self._chinese = set(terms), chinese
        self._lengths: dict[str, list[int]] = defaultdict(list)
        for first, length in sorted({(term[0], len(term)) for term in self._terms}, reverse=True):
            self._lengths[first].append(length)

    def find(self, text: str) -> list[Span]:
        found: list[Span] = []
        for start, character in enumerate(text) if self._terms else ():
            if character in self._lengths and not (found and start < found[-1].end):
                spans = (Span(start, start + size) for size in self._lengths[character] if start + size <= len(text))
                whole = (span for span in spans if span.of(text) in self._terms and self._is_whole(text, span))
                found += [longest] if (longest := next(whole, None)) else []
        return found

    def _is_whole(self, text: str, span: Span) -> bool:
        before, after = text[span.start - 1 : span.start] if span.start else "", text[span.end : span.end + 1]
        first, last = text[span.start], text[span.end - 1]
        for own, other in ((first, before), (last, after)):
            if _SPACED_LETTER.match(own) and (other == "_" or _SPACED_LETTER.match(other)):
                return False
        edges = [span.start] if _JAPANESE_PAIR.match(before + first) else []
        edges += [span.end] if _JAPANESE_PAIR.match(last + after) and not _PARTICLE_PAIR.match(last + after) else []
        if not edges or span.of(text) in self._chinese:
            return True
        offset = max(0, span.start - AROUND)
        return _inside_words(text[offset : span.end + AROUND]).isdisjoint(edge - offset for edge in edges)


@lru_cache(maxsize=4096)
def _inside_words(text: str) -> frozenset[int]:
    """Return the offsets that lie within a word of the dictionary. One that it lacks may well be a term and more."""
    from translation.text.words import dictionary_words  # which itself needs to know what is protected

    words = dictionary_words(text)
    endings = [word.start for word in words if word.of(text) in _PERSON_ENDINGS]
    return frozenset([*endings, *(offset for word in words for offset in range(word.start + 1, word.end))])
