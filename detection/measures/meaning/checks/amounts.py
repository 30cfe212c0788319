"""The numbers that a Japanese or an English text states, however it writes them."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from detection.measures.meaning.passages import Worded
from translation.text.spans import Span

# A longer run of digits is read in pieces, the same on both sides.
FIGURE = re.compile(r"[0-9]{1,18}(?:,[0-9]{3}(?![0-9])){0,6}(?:\.[0-9]{1,18})?")
_KANJI_DIGITS = "〇一二三四五六七八九"
_KANJI_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "億": 10**8, "兆": 10**12}
_JAPANESE_TERM = re.compile(rf"{FIGURE.pattern}|[{_KANJI_DIGITS}]{{1,18}}|[{''.join(_KANJI_SCALES)}]")
_JAPANESE_AMOUNT = re.compile(rf"(?:{_JAPANESE_TERM.pattern})+")

_SMALL = (
    "zero one|first|once|single two|second|twice|double|both|couple|pair three|third|triple four|fourth|quarter "
    "five|fifth six|sixth seven|seventh eight|eighth nine|ninth ten|tenth|decade eleven|eleventh "
    "twelve|twelfth|dozen|noon|midnight"
)
_ENGLISH_VALUES = {
    **{word: value for value, spellings in enumerate(_SMALL.split()) for word in spellings.split("|")},
    **{
        f"{root}teen{ending}": value
        for value, root in enumerate(["thir", "four", "fif", "six", "seven", "eigh", "nine"], 13)
        for ending in ("", "th")
    },
    **{
        f"{root}t{ending}": 10 * tens
        for tens, root in enumerate(["twen", "thir", "for", "fif", "six", "seven", "eigh", "nine"], 2)
        for ending in ("y", "ieth", "ies")
    },
}
_ENGLISH_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_ENGLISH_TERM = re.compile(
    rf"{FIGURE.pattern}|\b(?:{'|'.join([*_ENGLISH_VALUES, *_ENGLISH_SCALES])})(?=s?\b)", re.IGNORECASE | re.ASCII
)
_SCALE_WORD = rf"(?:{'|'.join(_ENGLISH_SCALES)})"
_NUMBER_WORD = rf"(?:{'|'.join([*_ENGLISH_VALUES, *_ENGLISH_SCALES])})"
_ENGLISH_AMOUNT = re.compile(
    rf"{FIGURE.pattern}(?: {_SCALE_WORD})*|\b{_NUMBER_WORD}(?:(?:[ -]|(?<=hundred) and ){_NUMBER_WORD})*s?\b",
    re.IGNORECASE | re.ASCII,
)


class Amount(NamedTuple):
    span: Span
    value: Fraction
    parts: frozenset[Fraction]  # "three thirty" is 3 and 30 rather than 33


def japanese_amounts(passage: Worded) -> Iterator[Amount]:
    """The 一 of 一緒 and the 千 of 千葉 are not numbers."""
    starts = {word.start for word in passage.words if word.lexeme.is_numeral}
    for found in _JAPANESE_AMOUNT.finditer(passage.prose):
        if found[0][0].isascii() or found.start() in starts:
            yield _amount(found, _JAPANESE_TERM.findall(found[0]), _KANJI_SCALES, 10**4)


def foreign_amounts(prose: str, is_english: bool) -> Iterator[Amount]:
    for found in (_ENGLISH_AMOUNT if is_english else FIGURE).finditer(prose):
        yield _amount(found, _ENGLISH_TERM.findall(found[0].lower()), _ENGLISH_SCALES, 1000)


def _amount(found: re.Match[str], terms: list[str], scales: dict[str, int], group_scale: int) -> Amount:
    total = group = units = Fraction(0)
    for term in terms:
        if term not in scales:
            units += _value(term)
        elif scales[term] < group_scale:
            group, units = group + (units or 1) * scales[term], Fraction(0)
        else:
            total, group, units = total + (group + units or 1) * scales[term], Fraction(0), Fraction(0)
    parts = frozenset() if scales.keys() & terms else frozenset(map(_value, terms))
    return Amount(Span(*found.span()), total + group + units, parts)


def _value(term: str) -> Fraction:
    digits = term.translate(str.maketrans(_KANJI_DIGITS, "0123456789", ","))
    return Fraction(_ENGLISH_VALUES.get(term, digits))
