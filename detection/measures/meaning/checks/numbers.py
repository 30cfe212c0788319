"""A number that the translation changed, dropped or made up."""

import re
from collections.abc import Iterator
from fractions import Fraction
from unicodedata import normalize

from detection.measures.meaning.checks.amounts import Amount, foreign_amounts, japanese_amounts
from detection.measures.meaning.comparison import Comparison
from detection.measures.reasons import Finding
from translation.text.spans import Span

MONTHS = [
    re.compile(rf"\b(?:{name}|{name[:3]}t?)\b")
    for name in re.findall(
        r"\w+", "January February March April May June July August September October November December"
    )
]
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867}
_SCHOOL_YEARS = {"中": 6, "中学": 6, "高": 9, "高校": 9}
# The same quantity in the unit that English may prefer.
_CONVERSIONS: dict[str, list[int | Fraction]] = {
    "割": [10],
    "週": [7],
    "日": [Fraction(1, 7), 24],
    "時間": [60, Fraction(1, 24)],
    "分": [Fraction(1, 60)],
    "年": [12],
    "[かヶカケヵ箇]月": [Fraction(1, 12)],
    "ダース": [12],
    "キロ": [1000],
}
# Amounts that English says without a number.
_PHRASES = {
    r"\bhalf": [2, 5, 6, 30, 50],
    r"\bquarter": [3, 15, 25, 45],
    r"\bfortnight|\bbi-?(?:week|month|annual)|\bevery other|\btwin|\bsophomore|\btogether|\bagain|\beach other": [2],
    r"\bweek\b": [7],
    r"\ba year\b": [12, 365],
    r"\bteen": [10],
    r"\bcentury": [100],
    r"\b(?:all day|the clock|a day)\b": [24],
    r"\b(?:few|several)\b": [2, 3, 4, 5],
}
_GROUPED_FIGURE = re.compile(r"\d+(?:[.,]\d+|[ \u202f\xa0']\d{3}\b)*")
_DATE_UNIT = re.compile(r"月|日(?!間)|時(?!間)|年度|[/:]")
_NOT_A_COUNT = re.compile("もう一|[何数幾][十百千万億]|四半|万が?一|一[番緒度応方般]|〇")
# Words such as 半 and 十数 allow a number in English that the source has no figure for.
_VAGUE_AMOUNT = re.compile("[半数幾何昼元両双倍旬]|正午|ダース|四六時|ゼロ|ふた|[二三四五六七八九十百千万]")


def changed_numbers(comparison: Comparison) -> Iterator[Finding]:
    source, translation = comparison.source, comparison.translation
    lost, strays = unmatched_amounts(comparison)
    for amount in lost:
        unit = _DATE_UNIT.match(source.prose, amount.span.end)
        span = amount.span._replace(end=unit.end()) if unit and unit[0].isalpha() else amount.span
        yield Finding("date" if unit else "number", span.of(source.text), span)
    if comparison.is_english and not lost and not _VAGUE_AMOUNT.search(source.prose):
        for amount in strays:
            written = amount.span.of(translation.prose)
            # The 19 of COVID-19 is part of a name.
            if written[0].isdigit() and not translation.prose.endswith("-", 0, amount.span.start):
                yield Finding("number", written, comparison.anchor(amount.span.start))


def lost_figures(comparison: Comparison) -> Iterator[Finding]:
    """With no reader for the translation's numbers: figures that are neither in it nor in the back translation."""
    if comparison.has_table:
        return
    source, texts = comparison.source, (comparison.translation.text, comparison.back.text)
    found = [figure for text in texts for figure in _GROUPED_FIGURE.findall(normalize("NFKC", text))]
    stated = {_digits(part) for figure in found for part in (figure, *re.findall(r"\d+", figure))}
    for passage in (comparison.back, comparison.translation):
        stated |= {str(amount.value) for amount in foreign_amounts(passage.prose, is_english=True)}
    for figure in _GROUPED_FIGURE.finditer(source.prose):
        parts = set(map(_digits, re.findall(r"\d+", figure[0])))
        # A small number may have become a word, so it counts only if some figure was written.
        if _digits(figure[0]) not in stated and not parts <= stated and (found or len(figure[0]) > 1):
            yield Finding("number", Span(*figure.span()).of(source.text), Span(*figure.span()))


def _digits(figure: str) -> str:
    """Languages differ on what a point and a comma mean."""
    return "".join(str(int(digit)) for digit in figure if digit.isdecimal()).lstrip("0")


def unmatched_amounts(comparison: Comparison) -> tuple[list[Amount], list[Amount]]:
    """Those of a Japanese source that the translation should have and lacks, and those that only it has."""
    source, translation = comparison.source, comparison.translation
    ours = {amount: _readings(amount, source.prose) for amount in japanese_amounts(source)}
    theirs = list(foreign_amounts(translation.prose, comparison.is_english))
    # Another language's number words and separators are read by way of the back translation.
    returned = [] if comparison.is_english else list(japanese_amounts(comparison.back))
    stated = {value for amount in theirs + returned for value in (amount.value, *amount.parts)}
    if comparison.is_english:
        stated |= {Fraction(number) for number, month in enumerate(MONTHS, 1) if month.search(translation.prose)}
        for phrase, values in _PHRASES.items():
            stated.update(map(Fraction, values if re.search(phrase, translation.prose, re.IGNORECASE) else ()))
    # Any figure at all, such as ⑩ or one in a protected span, may turn up in the translation.
    figures = map(Fraction, re.findall("[0-9]{1,18}", normalize("NFKC", source.text)))
    allowed = {Fraction(0), Fraction(1)}.union(figures, *ours.values())
    strays = [amount for amount in theirs if allowed.isdisjoint({amount.value, *amount.parts})]

    lost = [
        amount
        for amount, readings in ours.items()
        if readings.isdisjoint(stated) and _must_show(amount, source.prose, stated, bool(strays))
    ]
    return lost, strays


def _must_show(amount: Amount, prose: str, stated: set[Fraction], has_stray: bool) -> bool:
    """One is often "a" or nothing, and small kanji numerals are often idioms: those count only against a rival."""
    written = amount.span.of(prose)
    if not written[0].isascii():
        return has_stray and not _NOT_A_COUNT.search(prose, max(amount.span.start - 2, 0), amount.span.end + 2)
    if "." in written and set(map(Fraction, re.findall("[0-9]+", written))) <= stated:
        return False  # a date such as 4.15
    return amount.value > 1 or (amount.value > 0 and (has_stray or prose.startswith("月", amount.span.end)))


def _readings(amount: Amount, prose: str) -> set[Fraction]:
    value, before, after = amount.value, prose[: amount.span.start], prose[amount.span.end :]
    readings = {value}
    readings.update(value + offset for word, offset in (ERAS | _SCHOOL_YEARS).items() if before.endswith(word))
    readings.update(value * rate for unit, rates in _CONVERSIONS.items() if re.match(unit, after) for rate in rates)
    if re.match("時(?!間)|:|[~〜-][0-9]+時", after):
        readings |= {value % 12, value % 12 + 12}
    if re.match("年", after) and value > 1900:
        readings.add(value % 100)
    if re.match("年代", after) and value < 100:
        readings.add(value + 1900)
    if re.match(".{1,2}半", after):
        readings |= {value + Fraction(1, 2), value * 60 + 30, value * 12 + 6}
    if re.match("[、,~〜-]?[0-9]+[万億]", after):
        readings |= {value * 10**4, value * 10**8}
    return readings
