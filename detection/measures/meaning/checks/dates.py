"""A day or a period that became another: 来週 as "last week", 火曜 as "Thursday"."""

import re
from collections.abc import Iterator

from detection.measures.meaning.comparison import Comparison
from detection.measures.reasons import Finding
from translation.text.spans import Span

_WEEKDAYS = {
    rf"{kanji}曜日?|(?<=\(){kanji}(?=\))": rf"{day}(?:day)?s?|(?-i:{day[:3].title()})"
    for kanji, day in zip(
        "月火水木金土日", ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"], strict=True
    )
}
# Within a group, one term is no translation of another.
_GROUPS = [
    _WEEKDAYS,
    {
        "今日|本日|今夜|今晩|今朝": "today|tonight|this (?:morning|afternoon|evening)",
        "明日|あした": "(?<!after )tomorrow",
        "明後日|あさって": "after tomorrow",
        "(?<!一)昨日|きのう|昨[夜晩]|ゆうべ": "(?<!before )yesterday|last (?:night|evening)",
        "一昨日|おととい": "before yesterday",
    },
    {"今週": "this week(?:end)?", "(?<!再)来週|翌週": "next week(?:end)?", "(?<!々)先週": "last week(?:end)?"},
    {"今月": "this month", "(?<!再)来月|翌月": "next month", "(?<!々)先月|前月": "last month"},
    {"今年|本年": "this year", "(?<!再)来年|翌年": "next year", "去年|(?<!一)昨年|前年": "last year"},
    {"午前|朝": r"morning|(?<=[0-9 ])a\.m|(?<=[0-9]) ?am", "午後|[夕夜晩]": r"afternoon|(?<=[0-9 ])p\.?m"},
]
_TERMS = [
    [(re.compile(japanese), re.compile(rf"(?<![a-z])(?:{english})\b", re.I)) for japanese, english in group.items()]
    for group in _GROUPS
]


def changed_dates(comparison: Comparison) -> Iterator[Finding]:
    source = comparison.source
    for group in _TERMS:
        lost, has_rival = [], False
        for japanese, english in group:
            own, other = (japanese, english) if source.language == "ja" else (english, japanese)
            ours = own.search(source.prose)
            theirs = (
                other.search(comparison.translation.prose)
                if comparison.has_table
                else own.search(comparison.back.prose)
            )
            has_rival |= bool(theirs and not ours)
            lost += [Span(*ours.span())] if ours and not theirs else []
        if has_rival:
            yield from (Finding("date", span.of(source.text), span) for span in lost)
