"""Prices that follow a count, such as 1通300円, whose two numbers an engine would run together."""

import re
from collections.abc import Iterator

from translation.text.amounts import FIGURE, in_english, japanese_value
from translation.text.spans import Edit, Span

# What English says after a price for one of each counter.
_RATES = {
    "通 部 冊": "a copy",
    "人 名 名様": "a person",
    "枚 個 本 点 台 つ 着 品": "each",
    "件": "a case",
    "回": "each time",
    "泊": "a night",
    "杯": "a cup",
    "食": "a meal",
    "袋": "a bag",
    "箱": "a box",
    "室 部屋": "a room",
    "席": "a seat",
    "組 セット": "a set",
    "世帯": "a household",
    "ページ 頁": "a page",
    "文字": "a character",
    "分": "a minute",
    "時間": "an hour",
    "日": "a day",
    "週間": "a week",
    "か月 ヶ月 カ月 ヵ月 ケ月": "a month",
    "年 年間": "a year",
    "kg": "a kilogram",
    "リットル L": "a litre",
}
_RATE_OF = {counter: rate for counters, rate in _RATES.items() for counter in counters.split()}
_COUNTER = "|".join(sorted(_RATE_OF, key=len, reverse=True))
_CURRENCIES = {"円": "yen", "ドル": "dollars", "ユーロ": "euros"}
_AMOUNT = rf"(?:{FIGURE.pattern}[千万億]{{1,2}}){{0,3}}(?:{FIGURE.pattern})?(?<=[0-9千万億])"
_PRICE = rf"(?P<sign>[¥￥](?=[0-9]))?(?P<price>{_AMOUNT})(?(sign)|(?P<currency>{'|'.join(_CURRENCIES)}))"
# The 1日 of 4月1日 and the 2024年 of a table count nothing.
_COUNTED_PRICE = re.compile(
    rf"(?<![0-9月時第.,/])(?![0-9]{{4}}年)(?P<count>[0-9]+|[一二三四五六七八九十])(?:{_COUNTER}|g)"
    rf"(?P<gap> ?)(?={_PRICE})"
)
_UNIT_PRICE = re.compile(
    rf"(?<![0-9月時第.,/])お?[1一](?P<counter>{_COUNTER})様?"
    rf"(?:あたり|当たり|当り|につき)、? ?{_PRICE}(?![0-9~〜-]|,[0-9])"
)


def counted_prices(text: str) -> Iterator[Edit]:
    """Yield the edits that say how a count and its price belong together: 1通あたり300円, and 3個で500円."""
    for found in _COUNTED_PRICE.finditer(text):
        yield Edit(Span(*found.span("gap")), "あたり" if found["count"] in ("1", "一") else "で")


def unit_prices_in_english(text: str) -> Iterator[Edit]:
    """Yield each price for one of something, with its English: 1通あたり300円 is "300 yen a copy"."""
    for found in _UNIT_PRICE.finditer(text):
        value, currency = japanese_value(found["price"]), _CURRENCIES[found["currency"] or "円"]
        money = f"{in_english(value)} {currency.removesuffix('s') if value == 1 else currency}"
        yield Edit(Span(*found.span()), f"{money} {_RATE_OF[found['counter']]}")
