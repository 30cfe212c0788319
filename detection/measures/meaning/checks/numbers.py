"""A number that the translation changed, dropped or made up."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple
from unicodedata import normalize

from detection.measures.meaning.comparison import Comparison
from detection.measures.reasons import Finding
from translation.text import dates, eras
from translation.text.amounts import Amount, english_amounts, figures, japanese_amounts
from translation.text.plain_wording import plain_wording
from translation.text.spans import Span

MONTHS = [re.compile(rf"\b(?:{name}|{name[:3]}t?)\b") for name in dates.MONTHS]
ERAS = {era.name for era in eras.ERAS}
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
    r"\bcouple": [3],
    r"\bweek\b": [7],
    r"\ba year\b": [12, 365],
    r"\bteen": [10],
    r"\bcentury": [100],
    r"\b(?:all day|the clock|a day)\b": [24],
    r"\b(?:few|several)\b": [2, 3, 4, 5],
}
_GROUPED_FIGURE = re.compile(r"\d+(?:[.,]\d+|[ \u202f\xa0']\d{3}\b)*")
_DATE_UNIT = re.compile(r"月|日(?!間)|時(?!間)|年度|(?<=[0-9]{4})年|[/:]")
_SIDE_BY_SIDE = re.compile(r"\b([0-9]{1,3}) ([0-9][0-9,]*[0-9])\b")
_MINUS = re.compile("(?:マイナス|氷点下|零下)$")
_ENGLISH_MINUS = re.compile(
    r"(?i)[-−–▲] ?[$¥€£]?[0-9]|minus|negative|below|sub-?zero|down|de[cf]|drop|f[ae]ll|lo[sw]|less|reduc|shr"
)
_NOT_A_COUNT = re.compile("もう一|[何数幾][十百千万億]|四半|万が?一|一[番緒度応方般]|〇")
# Words such as 半 and 十数 allow a number in English that the source has no figure for.
_VAGUE_AMOUNT = re.compile("[半数幾何昼元両双倍旬]|正午|ダース|四六時|ゼロ|ふた|[二三四五六七八九十百千万]")


class Lost(NamedTuple):
    span: Span  # in the source as it was typed, with the 月 or 日 of a date
    is_date: bool


def changed_numbers(comparison: Comparison) -> Iterator[Finding]:
    source, translation = comparison.source, comparison.translation
    lost, strays = unmatched_amounts(comparison)
    for span, is_date in lost:
        yield Finding("date" if is_date else "number", span.of(source.text), span)
    yield from _run_together(comparison)
    if comparison.is_english and not lost and not _VAGUE_AMOUNT.search(source.prose):
        for amount in strays:
            written = amount.span.of(translation.prose)
            # The 19 of COVID-19 is part of a name.
            if written[0].isdigit() and not translation.prose.endswith("-", 0, amount.span.start):
                yield Finding("number", written, comparison.anchor(amount.span.start))


def _run_together(comparison: Comparison) -> Iterator[Finding]:
    """Both numbers of 1通300円 are in "1 300 yen", but a reader takes them for one."""
    source = comparison.source
    for pair in _SIDE_BY_SIDE.finditer(comparison.translation.prose):
        if found := re.search(rf"(?<![0-9]){pair[1]}[^0-9\s、。年月日時分]{{1,3}}{pair[2]}円", source.prose):
            yield Finding("number", Span(*found.span()).of(source.text), Span(*found.span()))


def lost_figures(comparison: Comparison) -> Iterator[Finding]:
    """Find figures that are in neither the translation nor the back translation, where no reader knows its numbers."""
    if comparison.is_known_pair:
        return
    source, texts = comparison.source, (comparison.translation.text, comparison.back.text)
    found = [figure for text in texts for figure in _GROUPED_FIGURE.findall(normalize("NFKC", text))]
    stated = {_digits(part) for figure in found for part in (figure, *re.findall(r"\d+", figure))}
    for passage in (comparison.back, comparison.translation):
        stated |= {str(amount.value) for amount in english_amounts(passage.prose)}
    for figure in _GROUPED_FIGURE.finditer(source.prose):
        parts = set(map(_digits, re.findall(r"\d+", figure[0])))
        # A small number may have become a word, so it counts only if some figure was written.
        if _digits(figure[0]) not in stated and not parts <= stated and (found or len(figure[0]) > 1):
            yield Finding("number", Span(*figure.span()).of(source.text), Span(*figure.span()))


def _digits(figure: str) -> str:
    """Languages differ on what a point and a comma mean."""
    return "".join(str(int(digit)) for digit in figure if digit.isdecimal()).lstrip("0")


def unmatched_amounts(comparison: Comparison) -> tuple[list[Lost], list[Amount]]:
    """Return the amounts of a Japanese source that the translation should have and lacks, and those that only it has.

    The source is read in its plain wording, as an engine reads it, so 昭和58年 is 1983.
    """
    source, translation = comparison.source, comparison.translation
    plain = plain_wording(source.prose, "ja")
    ours = {amount: _readings(amount, plain.text) for amount in japanese_amounts(plain.text)}
    theirs = list((english_amounts if comparison.is_english else figures)(translation.prose))
    # Any figure at all, such as ⑩, the 58 of 昭和58年 or one in a protected span, may turn up in the translation.
    typed = normalize("NFKC", source.text)
    allowed = {Fraction(0), Fraction(1), *map(Fraction, re.findall("[0-9]{1,18}", typed))}.union(*ours.values())
    if plain.rounds:
        allowed.update(amount.value for amount in japanese_amounts(source.prose))
    strays = [amount for amount in theirs if allowed.isdisjoint({amount.value, *amount.parts})]
    if not ours:
        return [], strays

    lost, stated = [], _stated(comparison, theirs)
    for amount, readings in ours.items():
        span = plain.typed(amount.span)
        written = span.of(source.prose)
        if written.endswith("年代") and not written.isascii():
            strays = [stray for stray in strays if stray.value % 10]  # 昭和50年代 may be "the late 1970s"
        elif (
            (sign := _MINUS.search(plain.text, 0, amount.span.start))
            and comparison.is_english
            and not _ENGLISH_MINUS.search(translation.prose)
        ):
            lost.append(Lost(plain.typed(amount.span._replace(start=sign.start())), is_date=False))
        elif readings.isdisjoint(stated) and _must_show(amount, plain.text, stated, bool(strays)):
            unit = _DATE_UNIT.match(plain.text, amount.span.end)
            end = unit.end() if unit and unit[0].isalpha() else amount.span.end
            lost.append(Lost(plain.typed(amount.span._replace(end=end)), bool(unit)))
    return list(dict.fromkeys(lost)), strays


def _stated(comparison: Comparison, theirs: list[Amount]) -> set[Fraction]:
    """Return every value that the translation can be read as stating."""
    translation = comparison.translation
    # A long figure may have been taken for an account number on that side alone.
    amounts = [*theirs, *(figure for span in translation.protected for figure in figures(span.of(translation.text)))]
    if not comparison.is_english:
        # Another language's number words and separators are read by way of the back translation.
        amounts += japanese_amounts(plain_wording(comparison.back.prose, "ja").text)
    stated = {value for amount in amounts for value in (amount.value, *amount.parts)}
    letters = normalize("NFKD", translation.prose).replace("\u0304", "")  # Shōwa
    stated |= {
        era.year_zero + value for era in eras.ERAS if era.english in letters or era.name in letters for value in stated
    }
    if comparison.is_english:
        stated |= {Fraction(number) for number, month in enumerate(MONTHS, 1) if month.search(translation.prose)}
        for phrase, values in _PHRASES.items():
            stated.update(map(Fraction, values if re.search(phrase, translation.prose, re.IGNORECASE) else ()))
    return stated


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
    readings.update(value + offset for word, offset in _SCHOOL_YEARS.items() if before.endswith(word))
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
    if re.match("(?:[、~〜-]|から)[0-9.]+[千万億兆]", after):
        readings |= {value / 10**power for power in (3, 6, 9, 12)}  # "3 to 5 million"
    return readings
