"""What can be computed is not left to an engine: large amounts, unit prices, dates and weekdays."""

import re
from collections.abc import Iterator

from translation.engines.masking import Exchange, carry
from translation.text.amounts import Amount, english_amounts, in_digits, in_english, in_japanese, japanese_amounts
from translation.text.dates import MONTHS, WEEKDAYS, date_in, unstated_dates, unstated_weekdays, weekday_in
from translation.text.plain_wording import plain_wording
from translation.text.prices import unit_prices_in_english
from translation.text.protected import Protector, is_mention
from translation.text.scripts import narrowed, primary
from translation.text.spans import Edit, Span, apart, blanked, edited

_EAST_ASIAN = ("ja", "zh", "ko")  # these count in 万, and have a title that suits anyone
_JAPANESE_SCALE = re.compile("[0-9]百?[千万億兆]")
_ENGLISH_SCALE = re.compile(r"[0-9] ?[A-Za-z]|illion|thousand")
# "Several hundred thousand", "a quarter million" and "the two millionth" are not what their words add up to.
_LOOSE_ENGLISH = re.compile(r"(?i)^(?:hundred|thousand|\w+illion|quarter|couple|dozen|first|second|third)|(?:s|th)$")
_TITLE = re.compile(r"\s?(?:さん|さま|様(?![々子式]))")
_WRONG_PREPOSITION = re.compile(rf"\b(?:[Ii]n|[Aa]t)(?= (?:{'|'.join(WEEKDAYS)}|(?:{'|'.join(MONTHS)}) \d\d?\b))")


def translate_exactly(text: str, source: str, target: str, protector: Protector) -> Exchange:
    """Translate a text in its plain wording, with its protected spans and whatever can be computed fixed."""
    pair = primary(source), primary(target)
    text = protector.rendered(plain_wording(text, source, protector.find(text)).text, target)
    if pair[0] == "ja" and pair[1] not in ("en", *_EAST_ASIAN):
        # The engine knows better than we do how this language groups its digits.
        found = _in_myriads(narrowed(blanked(text, protector.find(text))))
        text = edited(text, [Edit(span, in_digits(value)) for span, value, _ in found])
    protected = protector.find(text)
    prose = narrowed(blanked(text, protected))
    fixed = apart([*(_as_typed(text, span, target) for span in protected), *_amounts(prose, pair)])
    translation = yield from carry(text, fixed, target)
    # Dates read best when the engine words them, so only those that it got wrong are computed.
    if set(pair) == {"ja", "en"} and (lost := list(_lost_dates(prose, narrowed(translation), *pair))):
        translation = yield from carry(text, apart([*fixed, *lost]), target)
        translation = _WRONG_PREPOSITION.sub(lambda word: "On" if word[0].istitle() else "on", translation)
    for _, price in unit_prices_in_english(prose) if pair == ("ja", "en") else ():
        # The engine took the mask for a noun, and may have given it an article.
        translation = re.sub(rf"\b(?:an?|the) (?={re.escape(price)})", "", translation)
    return translation


def _as_typed(text: str, span: Span, target: str) -> Edit:
    """A mention takes its さん with it, or the engine would guess between "Mr." and "Ms."."""
    literal = span.of(text)
    title = is_mention(literal) and primary(target) not in _EAST_ASIAN and _TITLE.match(text, span.end)
    return Edit(span._replace(end=title.end()) if title else span, literal)


def _amounts(text: str, pair: tuple[str, str]) -> Iterator[Edit]:
    """Japanese counts in 万 and 億, and English in thousands and millions. Engines miscount between the two."""
    if pair == ("ja", "en"):
        yield from unit_prices_in_english(text)
        yield from (Edit(span, in_english(value)) for span, value, _ in _in_myriads(text))
    elif pair == ("en", "ja"):
        for span, value, _ in english_amounts(text):
            if _ENGLISH_SCALE.search(span.of(text)) and value >= 1000 and not _LOOSE_ENGLISH.search(span.of(text)):
                yield Edit(span, in_japanese(value))


def _in_myriads(text: str) -> Iterator[Amount]:
    for amount in japanese_amounts(text) if _JAPANESE_SCALE.search(text) else ():
        if _JAPANESE_SCALE.search(amount.span.of(text)):
            yield amount


def _lost_dates(text: str, translation: str, source: str, target: str) -> Iterator[Edit]:
    yield from (Edit(date.span, date_in(target, date)) for date in unstated_dates(text, source, translation, target))
    for day in unstated_weekdays(text, source, translation, target):
        yield Edit(day.span, weekday_in(target, day))
