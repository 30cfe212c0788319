"""Edits that spell out kanji numerals, and ranges that leave a part unsaid, in a text whose digits are ASCII."""

import re
from collections.abc import Iterator

from translation.text.amounts import KANJI_DIGITS, in_japanese, japanese_amounts, japanese_value
from translation.text.scripts import KANJI
from translation.text.spans import Edit, Span

_KANJI_DATE = re.compile(f"([{KANJI_DIGITS}十]{{1,3}})月([{KANJI_DIGITS}十]{{1,3}})日")
_COUNTER = re.compile(
    r"円|ドル|ユーロ|[人名個件枚台冊部回歳才年月日時分秒点票社店階号番条%]|[かヶカ]月|[キグパメ][ァ-ー]+"
)
_VAGUE_BEFORE, _VAGUE_AFTER = "数何幾・", "数・"
_PLAIN_FIGURE = r"([0-9]+(?:\.[0-9]+)?)"
_SHARED_SCALE = re.compile(
    rf"(?<![0-9,.万億]){_PLAIN_FIGURE}(?:[~〜、]|から| ?[-–] ?| to | or )[$¥€£]?{_PLAIN_FIGURE}"
    r"(千?[万億兆]|千| (?:thousand|[mb]illion|trillion)\b|(?:[kKMB]|bn)\b)"
)
_VAGUE_REMAINDER = re.compile(f"(?<=[0-9][万億兆])数[十百千万億]+({_COUNTER.pattern}|)")
_HOUR_RANGE = re.compile(
    r"(?<![0-9前後朝夜])(?P<from>[0-9]{1,2})時(?:半|[0-9]{1,2}分)?(?:[~〜-]|から)(?P<to>[12][0-9])時(?!間)"
)


def kanji_dates(text: str) -> Iterator[Edit]:
    for found in _KANJI_DATE.finditer(text):
        yield from (Edit(Span(*found.span(part)), str(japanese_value(found[part]))) for part in (1, 2))


def kanji_numerals(text: str) -> Iterator[Edit]:
    """Small numerals are left alone: engines read them well, and many are idioms, such as 十分 and 一番."""
    for span, value, _ in japanese_amounts(text):
        numeral, before, after = span.of(text), text[span.start - 1 : span.start], text[span.end : span.end + 1]
        if value <= 10 or not re.search(f"[{KANJI_DIGITS}十拾百壱弐参萬]|^[千万]", numeral):
            continue
        # 数十 and 二三十 are guesses, 七五三 is a name, and 三・五 has a decimal point.
        is_vague = (before and before in _VAGUE_BEFORE) or (after and after in _VAGUE_AFTER)
        is_in_places = re.search(f"[{KANJI_DIGITS}]{{2}}", numeral)
        if is_vague or (is_in_places and "〇" not in numeral and not re.fullmatch(f"[{KANJI_DIGITS}]{{4,}}", numeral)):
            continue
        if numeral.startswith("〇"):
            yield Edit(span, "".join(str(japanese_value(digit)) for digit in numeral))
        elif _COUNTER.match(text, span.end) or (len(numeral) > 1 and not re.match(f"[{KANJI}]", after)):
            yield Edit(span, in_japanese(value))


def vague_remainders(text: str) -> Iterator[Edit]:
    """3万数千円 is 3万円余り, in which the amount can be computed."""
    for found in _VAGUE_REMAINDER.finditer(text):
        yield Edit(Span(*found.span()), f"{found[1]}余り")


def hour_ranges(text: str) -> Iterator[Edit]:
    """9時～17時 is on the 24-hour clock throughout, so its 9時 cannot be in the evening."""
    for found in _HOUR_RANGE.finditer(text):
        if int(found["from"]) < 12 < int(found["to"]) < 24:
            yield Edit(Span(found.start(), found.start()), "午前")
            yield Edit(Span(*found.span("to")), f"午後{int(found['to']) - 12}")


def shared_scales(text: str) -> Iterator[Edit]:
    """3～5万 starts at 3万, and "3-5 million" at 3 million, though 5000～1万 starts at 5000."""
    for found in _SHARED_SCALE.finditer(text):
        if float(found[1]) < float(found[2]):
            yield Edit(Span(found.end(1), found.end(1)), found[3])
