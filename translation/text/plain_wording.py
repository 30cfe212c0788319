"""A text with its shorthand spelled out, so that no engine has to guess at what can be computed.

Readings go, era years become Western, （金） becomes 金曜日, and kanji numerals become digits. Every stretch of the
result can be traced back to the text as it was typed.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from translation.text import short_numbers, short_weekdays
from translation.text.eras import repeated_years, western_years
from translation.text.furigana import furigana
from translation.text.prices import counted_prices
from translation.text.scripts import KANA, KANJI, narrowed, primary
from translation.text.spans import Edit, Span, blanked, edited

_SPACE = re.compile(f"(?<=[ぁ-ゖ、]) +(?=[{KANA}{KANJI}0-9「])")
_SPACED_FIGURE = re.compile(r"(?<=[0-9])( )(?:[年月時千万億兆]( (?=[0-9]+ ?[月日分千万億円]))?|[日分])(?!曜)")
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


def _without_figure_spaces(text: str) -> Iterator[Edit]:
    """Some style guides write 3 月 5 日 and 300 万円."""
    for found in _SPACED_FIGURE.finditer(text):
        yield from (Edit(Span(*found.span(gap)), "") for gap in (1, 2) if found[gap])


_STEPS: dict[str, tuple[Callable[[str], Iterator[Edit]], ...]] = {
    "ja": (
        _without_readings,
        _without_word_spaces,
        _without_figure_spaces,
        western_years,
        repeated_years,
        short_numbers.kanji_dates,
        short_weekdays.bracketed_weekdays,
        short_weekdays.bare_weekdays,
        short_numbers.kanji_numerals,
        short_numbers.vague_remainders,
        short_numbers.hour_ranges,
        short_numbers.shared_scales,
        counted_prices,
    ),
    "en": (short_weekdays.english_weekdays, short_weekdays.weekdays_first, short_numbers.shared_scales),
}
