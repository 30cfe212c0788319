"""A text with its shorthand spelled out, so that no engine has to guess at what can be computed.

Readings go, era years become Western, （金） becomes 金曜日, and kanji numerals become digits. Every stretch of the
result can be traced back to the text as it was typed.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from translation.text.amounts import KANJI_DIGITS, in_japanese, japanese_amounts, japanese_value
from translation.text.dates import JAPANESE_WEEKDAYS, MONTHS, SHORT_WEEKDAY, WEEKDAYS, written_dates
from translation.text.eras import repeated_years, western_years
from translation.text.furigana import furigana
from translation.text.prices import counted_prices
from translation.text.scripts import KANA, KANJI, narrowed, primary
from translation.text.spans import Edit, Span, blanked, edited

_DAY = f"[{JAPANESE_WEEKDAYS}]"
_CIRCLED_DAYS = dict(zip("㈪㈫㈬㈭㈮㈯㈰㊊㊋㊌㊍㊎㊏㊐", JAPANESE_WEEKDAYS * 2, strict=True))
_RANGE = "[~〜ー-]"
_BRACKETED_DAYS = re.compile(
    rf" ?(?:[(\[【〔〈《<{{「『] ?(?P<days>(?:{_DAY}|祝日?)(?:(?:[・･、,/ ]|{_RANGE})?(?:{_DAY}|祝日?))*)"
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
    rf"|\b(?!Sat|Sun){SHORT_WEEKDAY}(?![-'’])"
    rf"|(?:(?<=[-–~/])|(?<=\b(?:on|by|to) )|(?<=\b(?:next|this|last) )){SHORT_WEEKDAY}(?! [A-Z])"
)
_WEEKDAY_ASIDE = re.compile(rf" ?[(\[]({'|'.join(WEEKDAYS)})[)\]]")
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
_SPACE = re.compile(f"(?<=[ぁ-ゖ、]) +(?=[{KANA}{KANJI}0-9「])")
_PARTICLE = re.compile(r"(?<!こんにち)(?<!こんばん)(?:[をにはがのでともへてや]|から|まで)$")
_SENTENCE_END = re.compile(r"(?:です|ます|ました|でした|ません|ください|ましょう|こんにちは|こんばんは|さん)[かねよ]?$")
FURTHEST_CONTEXT = 8  # characters


@dataclass(frozen=True)
class Wording:
    text: str
    rounds: tuple[Sequence[Edit], ...] = ()  # the edits that made it, each round on the result of the one before

    def typed(self, span: Span) -> Span:
        """Return where a stretch of this text lies in the text as it was typed."""
        for edits in reversed(self.rounds):
            span = Span(_earlier(span.start, edits, is_end=False), _earlier(span.end, edits, is_end=True))
        return span


def plain_wording(text: str, language: str, protected: Sequence[Span] = ()) -> Wording:
    """Spell out a Japanese or an English text, leaving its protected spans and any other language alone."""
    steps = _STEPS.get(primary(language), ())
    # The steps read a copy of the same length, in which digits are ASCII and protected spans are blank.
    seen = narrowed(blanked(text, protected))
    rounds = []
    for step in steps:
        if edits := sorted(step(seen)):
            rounds.append(edits)
            text, seen = edited(text, edits), edited(seen, [Edit(span, narrowed(new)) for span, new in edits])
    return Wording(text, tuple(rounds))


def _earlier(offset: int, edits: Sequence[Edit], *, is_end: bool) -> int:
    """Return where an offset lay before these edits. One inside an edit goes to that edit's edge."""
    growth = 0
    for (start, end), new in edits:
        if offset < start + growth or (is_end and offset == start + growth):
            break
        if offset < start + growth + len(new):
            return end if is_end else start
        growth += len(new) - (end - start)
    return offset - growth


def _without_readings(text: str) -> Iterator[Edit]:
    return (Edit(span, "") for span in furigana(text))


def _without_word_spaces(text: str) -> Iterator[Edit]:
    """Easy Japanese puts a space after each phrase. In other writing a space stands for a comma or a full stop."""
    spaces = [
        (space, text[max(space.start() - FURTHEST_CONTEXT, 0) : space.start()]) for space in _SPACE.finditer(text)
    ]
    is_spaced = sum(bool(_PARTICLE.search(before)) for _, before in spaces) > 1
    for space, before in spaces:
        if (is_spaced and not _SENTENCE_END.search(before)) or before.endswith("を"):
            yield Edit(Span(*space.span()), "")


def _bracketed_weekdays(text: str) -> Iterator[Edit]:
    for found in _BRACKETED_DAYS.finditer(text):
        days = found["days"] or _CIRCLED_DAYS[found["circled"]]
        follows_date = _BEFORE_A_DAY.search(text, max(found.start() - FURTHEST_CONTEXT, 0), found.start())
        opens_range = re.match(rf"{_RANGE}[(\[【〔]{_DAY}", text[found.end() :])
        is_list = len(days) > 1 and days not in ("月日", "日月", "月・日", "月/日", "祝日", "日/月")
        if follows_date or opens_range or is_list or found["circled"]:
            named = _named_days(re.sub("祝日?", "", days))
            if "祝" not in days:
                spelled = f"({named})"
            else:
                spelled = f"{named}(祝日)" if len(named) <= len("月曜日") else f"({named}、祝日)"
            yield Edit(Span(*found.span()), spelled)


def _bare_weekdays(text: str) -> Iterator[Edit]:
    for found in _BARE_DAYS.finditer(text):
        if found[0] not in ("月・日", "日・月") and text[found.start() - 1 : found.start()] not in ("年", "・"):
            yield Edit(Span(*found.span()), _named_days(found[0].partition("曜")[0]))


def _named_days(days: str) -> str:
    """Return 月曜日～金曜日 for 月-金, and 土曜日、日曜日 for 土日."""
    return "、".join(
        "～".join(f"{day}曜日" for day in re.findall(_DAY, run))
        for run in re.findall(f"{_DAY}(?:{_RANGE}{_DAY})?", days)
    )


def _english_weekdays(text: str) -> Iterator[Edit]:
    for found in _ENGLISH_DAYS.finditer(text):
        yield Edit(Span(*found.span()), next(day for day in WEEKDAYS if day.startswith(found[0][:3])))


def _weekdays_first(text: str) -> Iterator[Edit]:
    """Engines know "Friday, March 15" better than "March 15 (Friday)"."""
    for date in written_dates(text, "en") if "day" in text else ():
        if day := _WEEKDAY_ASIDE.match(text, date.span.end):
            yield Edit(date.span._replace(end=day.end()), f"{day[1]}, {date.span.of(text)}")


def _kanji_dates(text: str) -> Iterator[Edit]:
    for found in _KANJI_DATE.finditer(text):
        yield from (Edit(Span(*found.span(part)), str(japanese_value(found[part]))) for part in (1, 2))


def _kanji_numerals(text: str) -> Iterator[Edit]:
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


def _vague_remainders(text: str) -> Iterator[Edit]:
    """3万数千円 is 3万円余り, in which the amount can be computed."""
    for found in _VAGUE_REMAINDER.finditer(text):
        yield Edit(Span(*found.span()), f"{found[1]}余り")


def _hour_ranges(text: str) -> Iterator[Edit]:
    """9時～17時 is on the 24-hour clock throughout, so its 9時 cannot be in the evening."""
    for found in _HOUR_RANGE.finditer(text):
        if int(found["from"]) < 12 < int(found["to"]) < 24:
            yield Edit(Span(found.start(), found.start()), "午前")
            yield Edit(Span(*found.span("to")), f"午後{int(found['to']) - 12}")


def _shared_scales(text: str) -> Iterator[Edit]:
    """3～5万 starts at 3万, and "3-5 million" at 3 million, though 5000～1万 starts at 5000."""
    for found in _SHARED_SCALE.finditer(text):
        if float(found[1]) < float(found[2]):
            yield Edit(Span(found.end(1), found.end(1)), found[3])


_STEPS: dict[str, tuple[Callable[[str], Iterator[Edit]], ...]] = {
    "ja": (
        _without_readings,
        _without_word_spaces,
        western_years,
        repeated_years,
        _kanji_dates,
        _bracketed_weekdays,
        _bare_weekdays,
        _kanji_numerals,
        _vague_remainders,
        _hour_ranges,
        _shared_scales,
        counted_prices,
    ),
    "en": (_english_weekdays, _weekdays_first, _shared_scales),
}
