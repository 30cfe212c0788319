"""Edits that spell out shortened weekdays, such as （金）, 月～金 and "Fri", in a text whose signs are ASCII."""

import re
from collections.abc import Iterator

from translation.text.amounts import KANJI_DIGITS
from translation.text.dates import JAPANESE_WEEKDAYS, MONTHS, SHORT_WEEKDAY, WEEKDAYS, written_dates
from translation.text.scripts import KANJI
from translation.text.spans import Edit, Span

_DAY = f"[{JAPANESE_WEEKDAYS}]"
_CIRCLED_DAYS = dict(zip("㈪㈫㈬㈭㈮㈯㈰㊊㊋㊌㊍㊎㊏㊐", JAPANESE_WEEKDAYS * 2, strict=True))
_HOLIDAY = "(?:祝|振?休|振替休)日?"
_RANGE = "[~〜ー-]"
_BRACKETED_DAYS = re.compile(
    rf" ?(?:[(\[【〔〈《<{{「『] ?(?P<days>(?:{_DAY}|祝日?)(?:(?:[・･、,/ ]|{_RANGE})?(?:{_DAY}|{_HOLIDAY}))*)"
    rf" ?[)\]】〕〉》>}}」』]"
    rf"|(?P<circled>[{''.join(_CIRCLED_DAYS)}]))"
)
# After anything else, as in 期間（月） and メダル（金）, one such kanji is a word of its own.
_BEFORE_A_DAY = re.compile(
    rf"(?:[0-9{KANJI_DIGITS}十]日|[0-9][/.-][0-9]{{1,2}}|[毎隔今来先翌次]週の?|[本今明昨後翌当]日|曜日?|第[1-5](?:[・、,][1-5])*|[)\]】〕]{_RANGE})$"
)
_BARE_DAYS = re.compile(
    rf"(?:(?<![0-9{KANJI}])|(?<=[毎隔今来]週)|(?<=平日)){_DAY}(?:{_RANGE}{_DAY}|(?:[・･]{_DAY})+)(?:曜日?|(?![{KANJI}]))"
)
_ENGLISH_DAYS = re.compile(
    rf"(?<=[(\[]){SHORT_WEEKDAY}\.?(?=[)\]])|\b{SHORT_WEEKDAY}(?=\.? ?(?:[-–~/]|to|and) ?{SHORT_WEEKDAY})"
    rf"|\b{SHORT_WEEKDAY}\.?(?=,? (?:[0-9]|{'|'.join(month[:3] for month in MONTHS)}))"
    rf"|(?:(?<=[-–~/])|(?<=\b(?:on|by|to) )|(?<=\b(?:next|this|last) )|(?<=\b(?:every|until) )|(?<=\bdue ))"
    rf"{SHORT_WEEKDAY}(?! [A-Z])"
)
_WEEKDAY_ASIDE = re.compile(rf" ?[(\[]({'|'.join(WEEKDAYS)})[)\]]")
FURTHEST_CONTEXT = 8  # characters


def bracketed_weekdays(text: str) -> Iterator[Edit]:
    for found in _BRACKETED_DAYS.finditer(text):
        days = found["days"] or _CIRCLED_DAYS[found["circled"]]
        follows_date = _BEFORE_A_DAY.search(text, max(found.start() - FURTHEST_CONTEXT, 0), found.start())
        opens_range = re.match(rf"{_RANGE}[(\[【〔]{_DAY}", text[found.end() :])
        is_list = _is_list(days)
        if follows_date or opens_range or is_list or found["circled"]:
            named = _named_days(re.sub(_HOLIDAY, "", days))
            if not re.search(_HOLIDAY, days):
                spelled = f"({named})"
            else:
                spelled = f"{named}(祝日)" if len(named) <= len("月曜日") else f"({named}、祝日)"
            yield Edit(Span(*found.span()), spelled)


def bare_weekdays(text: str) -> Iterator[Edit]:
    for found in _BARE_DAYS.finditer(text):
        if _is_list(found[0].partition("曜")[0]) and text[found.start() - 1 : found.start()] not in ("年", "・"):
            yield Edit(Span(*found.span()), _named_days(found[0].partition("曜")[0]))


def _is_list(days: str) -> bool:
    """Say whether these can only be weekdays: a range, or several in the week's order, unlike 土木 and 月・日."""
    numbers = [JAPANESE_WEEKDAYS.index(day) for day in re.findall(_DAY, days.replace("祝日", "祝"))]
    is_in_order = numbers == sorted(set(numbers)) and numbers != [0, 6]
    return bool(re.search(_RANGE, days)) or (is_in_order and len(numbers) + ("祝" in days) > 1)


def _named_days(days: str) -> str:
    """Return 月曜日～金曜日 for 月-金, and 土曜日、日曜日 for 土日."""
    return "、".join(
        "～".join(f"{day}曜日" for day in re.findall(_DAY, run))
        for run in re.findall(f"{_DAY}(?:{_RANGE}{_DAY})?", days)
    )


def english_weekdays(text: str) -> Iterator[Edit]:
    for found in _ENGLISH_DAYS.finditer(text):
        yield Edit(Span(*found.span()), next(day for day in WEEKDAYS if day.startswith(found[0][:3])))


def weekdays_first(text: str) -> Iterator[Edit]:
    """Engines know "Friday, March 15" better than "March 15 (Friday)"."""
    for date in written_dates(text, "en") if "day" in text else ():
        if day := _WEEKDAY_ASIDE.match(text, date.span.end):
            yield Edit(date.span._replace(end=day.end()), f"{day[1]}, {date.span.of(text)}")
