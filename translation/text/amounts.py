"""The numbers that a Japanese or an English text states, however it writes them, and how each language writes one."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from translation.text.spans import Span
from translation.text.words import Analysable, words

# A longer run of digits is read in pieces, the same on both sides.
FIGURE = re.compile(r"[0-9]{1,18}(?:,[0-9]{3}(?![0-9])){0,6}(?:\.[0-9]{1,18})?")
KANJI_DIGITS = "〇一二三四五六七八九"
_DIGITS = str.maketrans(f"{KANJI_DIGITS}壱弐参", "0123456789123", ",")
_MYRIADS = {"兆": 10**12, "億": 10**8, "万": 10**4}
_KANJI_SCALES = {"十": 10, "拾": 10, "百": 100, "千": 1000, "萬": 10**4, **_MYRIADS}
_JAPANESE_FIGURE = rf"(?:{FIGURE.pattern}|[{KANJI_DIGITS}]{{1,18}}|[壱弐参](?=[十拾百千万萬億円]))"
_KANJI_SCALE = f"[{''.join(_KANJI_SCALES)}]"
_JAPANESE_TERM = re.compile(f"{_JAPANESE_FIGURE}|{_KANJI_SCALE}")
_JAPANESE_AMOUNT = re.compile(f"(?:{_JAPANESE_FIGURE}?{_KANJI_SCALE}){{1,16}}{_JAPANESE_FIGURE}?|{_JAPANESE_FIGURE}")

_SMALL = (
    "zero one|first|once|single two|second|twice|double|both|couple|pair three|third|triple four|fourth|quarter "
    "five|fifth six|sixth seven|seventh eight|eighth nine|ninth ten|tenth|decade eleven|eleventh "
    "twelve|twelfth|dozen|noon|midnight"
)
ENGLISH_VALUES = {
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
_MILLIONS = {"trillion": 10**12, "billion": 10**9, "million": 10**6}
_SCALE_WORDS = {"hundred": 100, "thousand": 1000, **_MILLIONS}
_SHORT_SCALES = {"k": 1000, "m": 10**6, "mm": 10**6, "mn": 10**6, "mil": 10**6, "b": 10**9, "bn": 10**9}
_SHORT_SCALES |= {"t": 10**12, "tn": 10**12, "trn": 10**12}
_ENGLISH_SCALES = _SCALE_WORDS | _SHORT_SCALES
_SCALE_WORD = f"(?:{'|'.join(_SCALE_WORDS)})"
_NUMBER_WORD = f"(?:{'|'.join([*ENGLISH_VALUES, *_SCALE_WORDS])})"
_SHORT_SCALE = rf"(?:{'|'.join(_SHORT_SCALES)})\b"
_ENGLISH_TERM = re.compile(rf"{FIGURE.pattern}|(?<![a-z])(?:{_NUMBER_WORD}(?=s?\b)|{_SHORT_SCALE})", re.ASCII)
_ENGLISH_AMOUNT = re.compile(
    rf"{FIGURE.pattern}(?:(?:[ -]{_SCALE_WORD})+|(?P<short> ?{_SHORT_SCALE}(?!['’]|\.\w)))?"
    rf"|\b{_NUMBER_WORD}(?:(?:[ -]|(?<=hundred) and ){_NUMBER_WORD})*s?\b",
    re.IGNORECASE | re.ASCII,
)
_CURRENCY = r"(?:[$¥￥€£]|\b(?:JPY|USD|EUR|GBP) ?)"
_PRICED = re.compile(rf"{_CURRENCY}(?:[\d.]+[A-Za-z]{{0,2}} ?[-–~] ?)?$")
_COUNTED = re.compile(
    r"\+? (?:JPY|USD|EUR|GBP|yen|dollars|euros|pounds|people|users|customers|followers|subscribers|visitors|residents"
    r"|employees|members|views|downloads|requests|records|rows|lines|units|copies|items|words|tokens)\b"
)


class Amount(NamedTuple):
    span: Span
    value: Fraction
    # The other ways to read it: "three thirty" is 3 and 30 rather than 33, and "3m" may be three metres.
    parts: frozenset[Fraction] = frozenset()


def japanese_amounts(text: str) -> Iterator[Amount]:
    """Find each number in a text whose digits are ASCII. The 一 of 一緒 and the 千 of 千葉 are not numbers."""
    numerals: set[int] | None = None
    for found in _JAPANESE_AMOUNT.finditer(text):
        if not found[0][0].isascii():
            if numerals is None:
                numerals = {word.start for word in words(Analysable.of(text)) if word.lexeme.is_numeral}
            if found.start() not in numerals:
                continue
        yield Amount(Span(*found.span()), japanese_value(found[0]))


def japanese_value(numeral: str) -> Fraction:
    """Return the value of a number such as 二十五, 二〇二四 or 1億2000万."""
    return _total(_JAPANESE_TERM.findall(numeral), _KANJI_SCALES, 10**4)


def english_amounts(text: str) -> Iterator[Amount]:
    """Find each number, whether in figures, in words, or shortened as in "3M" and "1.5bn"."""
    for found in _ENGLISH_AMOUNT.finditer(text):
        terms = _ENGLISH_TERM.findall(found[0].lower())
        value = _total(terms, _ENGLISH_SCALES, 1000)
        if found["short"] and not _is_scale(found):
            figure = FIGURE.match(text, found.start())
            assert figure is not None  # only a figure takes a short scale
            yield Amount(Span(*figure.span()), _value(figure[0]), frozenset({value}))
        else:
            is_scaled = bool(_ENGLISH_SCALES.keys() & terms)
            yield Amount(Span(*found.span()), value, frozenset(() if is_scaled else map(_value, terms)))


def figures(text: str) -> Iterator[Amount]:
    """Find each number that is written in digits, in any language."""
    return (Amount(Span(*found.span()), _value(found[0])) for found in FIGURE.finditer(text))


def in_digits(value: Fraction) -> str:
    """Write a number with commas, as in 1,234,567."""
    whole, rest = divmod(value, 1)
    return f"{whole:,}" + f"{Decimal(rest.numerator) / rest.denominator:f}".removeprefix("0")


def in_english(value: Fraction) -> str:
    """Write a round number in millions, as in 120 million, and any other in digits."""
    for name, size in _MILLIONS.items():
        if value >= size and value % (size // 1000) == 0:
            return f"{in_digits(Fraction(value, size))} {name}"
    return in_digits(value)


def in_japanese(value: Fraction) -> str:
    """Write a number in myriads, as in 1億2000万."""
    text = ""
    for name, size in _MYRIADS.items():
        count, value = divmod(value, size)
        text += f"{count}{name}" if count else ""
    return text + in_digits(value).replace(",", "") if value or not text else text


def _is_scale(found: re.Match[str]) -> bool:
    """Say whether the letters after a figure multiply it, and are no unit or name as in "3m", "4K" and "3M"."""
    if found["short"].strip() in ("bn", "mn", "tn", "trn") or _COUNTED.match(found.string, found.end()):
        return True
    if found["short"] == "k" and not re.match(
        r"401k|\S+ (?:run|race|walk|video|screen|monitor)", found.string[found.start() :]
    ):
        return True
    return bool(_PRICED.search(found.string, max(found.start() - 12, 0), found.start()))


def _total(terms: list[str], scales: dict[str, int], group_scale: int) -> Fraction:
    total = group = units = Fraction(0)
    for term in terms:
        if term not in scales:
            units += _value(term)
        elif scales[term] < group_scale:
            group, units = group + (units or 1) * scales[term], Fraction(0)
        else:
            total, group, units = total + (group + units or 1) * scales[term], Fraction(0), Fraction(0)
    return total + group + units


def _value(term: str) -> Fraction:
    return Fraction(ENGLISH_VALUES.get(term, term.translate(_DIGITS)))
