"""Years of a Japanese era, such as 昭和58年, 令和元年度 and R6.4.1, as years of the Western calendar."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from translation.text.amounts import KANJI_DIGITS, japanese_value
from translation.text.spans import Edit, Span


class Era(NamedTuple):
    name: str
    ligature: str
    english: str
    year_zero: int
    years: int


ERAS = (
    Era("令和", "㋿", "Reiwa", 2018, 99),
    Era("平成", "㍻", "Heisei", 1988, 45),  # papers written before 2019 count on past its 31 years
    Era("昭和", "㍼", "Showa", 1925, 75),
    Era("大正", "㍽", "Taisho", 1911, 15),
    Era("明治", "㍾", "Meiji", 1867, 45),
)
_BY_SPELLING = {name: era for era in ERAS for name in (era.name, era.ligature, era.name[0], era.english[0])}
_NUMBER = f"(?:元|[0-9]{{1,2}}(?![0-9])|[{KANJI_DIGITS}十]{{1,3}})"
_FULL_NAME = "|".join(name for era in ERAS for name in (era.name, era.ligature))
_INITIAL = "|".join(name for era in ERAS for name in (era.name[0], era.english[0]))
_JOINER = "(?:[~〜・、,-]|から|及び|および|と)"
_ERA_YEAR = re.compile(
    rf"(?:(?P<name>{_FULL_NAME}) ?|(?<![A-Za-z0-9一-鿿])(?P<initial>{_INITIAL})\.?(?=[0-9元]))(?P<number>{_NUMBER})"
    rf"(?:(?P<point>[./])(?P<month>1[0-2]|0?[1-9])(?:(?P=point)(?P<day>[0-9]{{1,2}}))?(?![0-9]|\.[0-9])"
    rf"| ?(?P<decade>年代)|(?: ?(?=\)?年)|(?={_JOINER}{_NUMBER}年|\([0-9]{{4}}年?\))))"
)
# The second year of 令和5～7年度 belongs to the same era. That of 令和5年から10年間 is a length of time.
_FURTHER_YEAR = re.compile(
    rf"(?:年度?)?{_JOINER}({_NUMBER})(?=年(?![間後前以目分]|ほど|[がを]経)|{_JOINER}{_NUMBER}年)"
)
# A year that was given both ways, once both are Western.
_SAID_TWICE = re.compile(r"([0-9]{4})(?:年度?)?( ?\(\1(?:年度?)?\))")


def western_years(text: str) -> Iterator[Edit]:
    """Yield the edits that turn each era year into a Western one, in a text whose digits and signs are ASCII."""
    for found in _ERA_YEAR.finditer(text):
        era, number = _BY_SPELLING[found["name"] or found["initial"]], _value(found["number"])
        # R1.2 is more likely a release than a month.
        if not 1 <= number <= era.years or (found["initial"] and found["month"] and not found["day"]):
            continue
        year, span = era.year_zero + number, Span(*found.span())
        if found["month"]:
            yield Edit(span, f"{year}年{int(found['month'])}月" + (f"{int(found['day'])}日" if found["day"] else ""))
        elif found["decade"]:
            yield Edit(span, f"{year}年から{year + 9}年")
        else:
            yield Edit(span, str(year))
            end = span.end
            while (further := _FURTHER_YEAR.match(text, end)) and number < _value(further[1]) <= era.years:
                yield Edit(Span(*further.span(1)), str(era.year_zero + _value(further[1])))
                end = further.end()


def repeated_years(text: str) -> Iterator[Edit]:
    """Yield the edits that drop the brackets of 2024年(2024年), which is what 令和6年(2024年) has become."""
    for found in _SAID_TWICE.finditer(text):
        yield Edit(Span(*found.span(2)), "")


def _value(number: str) -> int:
    return 1 if number == "元" else int(japanese_value(number))
