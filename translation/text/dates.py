"""The calendar dates and weekdays that a Japanese or an English text names, and how each language writes them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from translation.text.amounts import ENGLISH_VALUES, english_amounts, japanese_amounts
from translation.text.spans import Span, blanked, merged

MONTHS = re.findall(r"\w+", "January February March April May June July August September October November December")
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
JAPANESE_WEEKDAYS = "月火水木金土日"
SHORT_WEEKDAY = r"(?:Mon|Tues?|Weds?|Thu(?:rs?)?|Fri|Sat|Sun)\b"

_JAPANESE_DATE = re.compile(
    r"(?<![0-9])(?:(?P<year>[0-9]{4})年の? ?)?(?P<month>1[0-2]|0?[1-9])月(?!曜)"
    r"(?:の? ?(?P<day>3[01]|[12][0-9]|0?[1-9])日(?!間))?"
)
_JAPANESE_WEEKDAY = re.compile(f"([{JAPANESE_WEEKDAYS}])曜(?!大工)日?")

_MONTH = "(?P<month>" + "|".join(rf"{name}\b|{name.upper()}\b|{name[:3]}t?\b\.?" for name in MONTHS) + ")"
_ORDINALS = {word: value for word, value in ENGLISH_VALUES.items() if word.endswith(("st", "nd", "rd", "th"))}
_DAY = (
    r"(?P<day>(?:3[01]|[12][0-9]|0?[1-9])(?:st|nd|rd|th)?\b(?!%|[:.,][0-9]| ?[ap]\.?m\b)"
    rf"|(?i:(?:(?:twenty|thirty)[- ])?(?:{'|'.join(_ORDINALS)}))\b)"
)
_YEAR = r"(?:,? (?:of )?(?P<year>[12][0-9]{3})\b)?"
_ENGLISH_DATES = [
    re.compile(rf"(?<!\b[Ii]n )\b{_MONTH} (?:the )?{_DAY}{_YEAR}"),  # not "in March 5 people came"
    re.compile(rf"(?<![:.,])\b{_DAY} (?:of )?{_MONTH}{_YEAR}"),
    re.compile(rf"\b{_MONTH}(?P<day>){_YEAR}"),
]
_ENGLISH_WEEKDAY = re.compile(rf"\b(?:(?i:{'|'.join(WEEKDAYS)})s?\b|{SHORT_WEEKDAY})")
_WEEK_PARTS: dict[str, Sequence[int]] = {"[Ww]eekend|週末|土日": (5, 6), "[Ww]eekdays|平日": range(5)}
# Names such as Black Friday are transcribed.
_WEEK_PARTS |= {
    f"{name}デー": (day,)
    for day, name in enumerate(["マン", "チューズ", "ウェンズ", "サーズ", "フライ", "サタ", "サン"])
}
_NUMERIC_DATE = re.compile(
    r"(?<![0-9/.-])(?:(?P<year>[12][0-9]{3})[-/.](?P<month>[0-9]{1,2})[-/.](?P<day>[0-9]{1,2})"
    r"|(?P<first>[0-9]{1,2})/(?P<second>[0-9]{1,2})(?:/(?P<last>[12][0-9]{3}))?)(?![0-9/])"
)


class Date(NamedTuple):
    """A date, in which 0 stands for a part that the text does not give."""

    span: Span
    year: int
    month: int
    day: int


class Weekday(NamedTuple):
    span: Span
    number: int  # Monday is 0


def written_dates(text: str, language: str) -> list[Date]:
    """Find the dates that name their month, as 3月5日 and "March 5" do, in `ja` or `en`."""
    dates: list[Date] = []
    for pattern in [_JAPANESE_DATE] if language == "ja" else _ENGLISH_DATES:
        for found in pattern.finditer(text):
            if all(found.end() <= date.span.start or date.span.end <= found.start() for date in dates):
                dates.append(Date(Span(*found.span()), *map(_number, found.group("year", "month", "day"))))
    return sorted(dates)


def numeric_dates(text: str) -> Iterator[Date]:
    """Find what may be dates in figures. The month comes before the day, unless it cannot, as in 25/3."""
    for found in _NUMERIC_DATE.finditer(text):
        parts = found.group("year", "month", "day") if found["year"] else found.group("last", "first", "second")
        year, month, day = map(_number, parts)
        month, day = (day, month) if month > 12 else (month, day)
        if 1 <= month <= 12 and 1 <= day <= 31:
            yield Date(Span(*found.span()), year, month, day)


def unstated_dates(text: str, language: str, translation: str, target: str) -> Iterator[Date]:
    """Find the days of the calendar that a text names and its translation does not, between `ja` and `en`."""
    written = [date for date in written_dates(text, language) if date.day]
    numeric = list(numeric_dates(text))
    if not written and not numeric:
        return
    theirs = [*written_dates(translation, target), *numeric_dates(translation)]
    days = {(date.month, date.day) for date in theirs}
    # "March 5 and 7" names its month once, and a year is often said once for several dates.
    rest = blanked(translation, merged(date.span for date in theirs))
    loose = {amount.value for amount in (japanese_amounts(rest) if target == "ja" else english_amounts(rest))}
    years = loose | {date.year for date in theirs}
    for date in written:
        is_listed = date.day in loose and any(date.month == other.month for other in theirs)
        if not ((date.month, date.day) in days or is_listed) or (date.year and date.year not in years):
            yield date
    # 1/2 may be a half, so it counts only if it has come out the wrong way round.
    yield from (date for date in numeric if (date.month, date.day) not in days and (date.day, date.month) in days)


def weekdays(text: str, language: str) -> list[Weekday]:
    if language == "ja":
        return [Weekday(Span(*day.span()), JAPANESE_WEEKDAYS.index(day[1])) for day in _JAPANESE_WEEKDAY.finditer(text)]
    return [Weekday(Span(*day.span()), _place(day[0], WEEKDAYS)) for day in _ENGLISH_WEEKDAY.finditer(text)]


def unstated_weekdays(text: str, language: str, translation: str, target: str) -> list[Weekday]:
    """Find the weekdays that a text names and its translation does not, by name or as "the weekend"."""
    # The plain wording has spelled out each "Sun" and "Thu" that is a day, and the rest are names.
    if not (ours := [day for day in weekdays(text, language) if not re.fullmatch(SHORT_WEEKDAY, day.span.of(text))]):
        return []
    named = {day.number for day in weekdays(translation, target)}
    named.update(
        number for words, numbers in _WEEK_PARTS.items() if re.search(words, translation) for number in numbers
    )
    return [day for day in ours if day.number not in named]


def date_in(language: str, date: Date) -> str:
    """Write the date as `ja` or `en` does."""
    if language == "ja":
        return "".join(f"{number}{unit}" for number, unit in zip(date[1:], "年月日", strict=True) if number)
    day = f" {date.day}" if date.day else ""
    return MONTHS[date.month - 1] + day + (f"{',' if day else ''} {date.year}" if date.year else "")


def weekday_in(language: str, weekday: Weekday) -> str:
    return f"{JAPANESE_WEEKDAYS[weekday.number]}曜日" if language == "ja" else WEEKDAYS[weekday.number]


def _number(part: str | None) -> int:
    """Return the value of a year, a month or a day, in figures or in English words."""
    if not part:
        return 0
    if figure := re.match("[0-9]+", part):
        return int(figure[0])
    return sum(ENGLISH_VALUES.get(word, 0) for word in re.split("[- ]", part.lower())) or _place(part, MONTHS) + 1


def _place(name: str, names: list[str]) -> int:
    return [each[:3] for each in names].index(name[:3].title())
