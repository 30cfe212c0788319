"""A date, a day or a period that became another: 3月5日 as "May 3", 火曜 as "Thursday", 来週 as "last week"."""

import re
from collections.abc import Iterator

from detection.measures.meaning.checks.numbers import unmatched_amounts
from detection.measures.meaning.comparison import Comparison
from detection.measures.meaning.passages import ComparedPassage
from detection.measures.reasons import Finding
from translation.text.dates import numeric_dates, unstated_dates, unstated_weekdays, weekdays, written_dates
from translation.text.plain_wording import plain_wording
from translation.text.scripts import primary
from translation.text.spans import Edit, Span, blanked, edited

# These name a time of day, or a day, and mean none.
_GREETING = re.compile(
    r"\bgood (?:morning|afternoon|evening|night)\b|(?:^|(?<=[.!?] ))(?:morning|afternoon|evening)(?=[,!.]| all| every)"
    r"|\bhave an? \w+ (?:morning|afternoon|evening|night)\b"
    r"|(?:^|(?<=[。、!? ]))今[日晩]は(?=[。!]|$)|朝[食飯鮮]|[夕晩]ご?[食飯]|夜食",
    re.IGNORECASE,
)
# Within a group, one term is no translation of another.
_GROUPS = [
    {
        "今日|本日|今夜|今晩|今朝": "today|tonight|this (?:morning|afternoon|evening)",
        "明日|あした": "(?<!after )tomorrow",
        "明後日|あさって": "after tomorrow",
        "(?<!一)昨日|きのう|昨[夜晩]|ゆうべ": "(?<!before )yesterday|last (?:night|evening)",
        "一昨日|おととい": "before yesterday",
    },
    *(
        {
            this: f"this {period}",
            f"(?<!再)来{unit}|翌{unit}": f"next {period}",
            f"再来{unit}|翌々{unit}": f"{period} after next",
            last: f"last {period}",
            before_last: f"{period} before last",
        }
        for unit, period, this, last, before_last in [
            ("週", "week(?:end)?", "今週", "(?<!先)先週", "先[々先]週"),
            ("月", "month", "今月", "(?<!先)先月|前月", "先[々先]月"),
            ("年", "year", "今年|本年", "去年|(?<!一)昨年|前年", "一昨年|おととし"),
        ]
    ),
    {
        "午前|朝": r"morning|(?<=[0-9 ])a\.m|(?<=[0-9]) ?am",
        "午後|[夕夜晩]": r"afternoon|evening|(?:to|over|mid)?nights?|(?<=[0-9 ])p\.?m",
    },
]
_TERMS = [
    [(re.compile(japanese), re.compile(rf"(?<![a-z])(?:{english})\b", re.I)) for japanese, english in group.items()]
    for group in _GROUPS
]


def changed_dates(comparison: Comparison) -> Iterator[Finding]:
    """Between Japanese and English the translation is read, and otherwise the back translation."""
    source = comparison.source
    other, target = (
        (comparison.translation, primary(comparison.target))
        if comparison.is_known_pair
        else (comparison.back, source.language)
    )
    plain = plain_wording(_with_dates(source), source.language)
    sides = plain.text, source.language, plain_wording(_with_dates(other), target).text, target
    for span in [*_changed_days(comparison, *sides), *_changed_weekdays(*sides), *_changed_periods(*sides)]:
        typed = plain.typed(span)
        yield Finding("date", typed.of(source.text), typed)


def _with_dates(passage: ComparedPassage) -> str:
    """Return its prose, with any date such as 2024.3.5 that was protected as a version put back."""
    dates = [date.span for date in numeric_dates(passage.text) if date.year and date.span in passage.protected]
    return edited(passage.prose, [Edit(span, span.of(passage.text)) for span in dates])


def _changed_days(comparison: Comparison, text: str, language: str, translation: str, target: str) -> list[Span]:
    """Every number may be there, and the date still be another."""
    lost = [date.span for date in unstated_dates(text, language, translation, target)]
    if not lost or not any(date.day for date in [*written_dates(translation, target), *numeric_dates(translation)]):
        return []
    japanese = comparison.mirror or comparison
    is_named = japanese.source.language == "ja" and any(each.is_date for each in unmatched_amounts(japanese)[0])
    return [] if is_named else lost


def _changed_weekdays(text: str, language: str, translation: str, target: str) -> list[Span]:
    """A weekday that is only missing from a back translation may have been lost on the way back."""
    lost = [day.span for day in unstated_weekdays(text, language, translation, target)]
    return lost if lost and (language != target or weekdays(translation, target)) else []


def _changed_periods(text: str, language: str, translation: str, target: str) -> Iterator[Span]:
    text, translation = (
        blanked(each, [Span(*greeting.span()) for greeting in _GREETING.finditer(each)]) for each in (text, translation)
    )
    for group in _TERMS:
        lost, has_rival = [], False
        for japanese, english in group:
            ours = (japanese if language == "ja" else english).search(text)
            theirs = (japanese if target == "ja" else english).search(translation)
            has_rival |= bool(theirs and not ours)
            lost += [Span(*ours.span())] if ours and not theirs else []
        if has_rival:
            yield from lost
