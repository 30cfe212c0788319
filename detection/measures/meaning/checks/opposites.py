"""A limit, an order in time or a direction of change that became its opposite: 以上 as "up to", 後 as "before"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from detection.measures.meaning.comparison import Comparison
from detection.measures.meaning.vocabulary import ENGLISH_DENIAL
from detection.measures.reasons import Finding
from translation.text.spans import Span

_AMOUNT = r"[0-9一二三四五六七八九十百千万][^、。をはがに]{0,8}?"
_FIGURE = r"(?= (?:the |an? )?(?:\w+ of )?[$¥€£]?(?:[0-9]|one|two|three|four|five|six|seven|eight|nine|ten|twe))"
_JAPANESE_DENIAL = re.compile("ない|なく|なかっ|ません|ず[、に]|不可|禁止|遠慮|控え")


class Wordings(NamedTuple):
    plain: re.Pattern[str]  # these say it beyond doubt
    possible: re.Pattern[str]  # these may say it too


def sense(japanese: str, maybe_japanese: str, english: str, maybe_english: str) -> dict[str, Wordings]:
    """Return the ways in which each language says one thing."""
    return {
        "ja": Wordings(re.compile(japanese), re.compile(f"{japanese}|{maybe_japanese}")),
        "en": Wordings(*(re.compile(rf"\b(?:{it})\b", re.I) for it in (english, f"{english}|{maybe_english}"))),
    }


_OPPOSITES = [
    (
        sense(
            rf"{_AMOUNT}(?:以上|を?超[えすの]|を上回)|少なくとも|最低(?:でも|限|(?=[0-9]))",
            "以上|超|上回|から|より|余|最[低小短]|過ぎ",
            rf"at least|(?:or|and) (?:more|over|above|older|longer|higher)|(?:more than|over|above){_FIGURE}",
            r"more|over|above|exceed\w*|surpass\w*|top\w*|beyond|minimum|from|older|longer|higher|after|past",
        ),
        sense(
            rf"{_AMOUNT}(?:以下|未満|以内|を下回)|多くとも|多くても|最[大長](?:で|(?=[0-9]))",
            "以[下内]|未満|下回|まで|最[大長高]|上限|限[度り]|満た|切[っるり]|わずか|足らず",
            rf"at (?:the )?most|(?:or|and) (?:less|fewer|under|below|younger|lower)"
            rf"|(?:less than|fewer than|under|below|up to|within){_FIGURE}",
            r"less|fewer|under|below|up to|within|maximum|max|limit\w*|cap\w*|younger|lower|short\w*|only",
        ),
    ),
    (
        sense(
            r"(?<![午名目手以])前(?:に|まで)|以前[にの]|先立[っち]|事前に|までに",
            "前|まで|先|あらかじめ|予め|うちに|以内|初めて|早",
            r"before|until|prior to|in advance",
            r"by|ahead|ago|earl\w+|first|previous\w*|beforehand|advance|pre-?\w+|front|within|till|deadline|due",
        ),
        sense(
            r"(?<![午最今背前])後(?:に|で|の|は|、)|[ただの]あと|以[降後]|[てで]から",
            "後|あと|以[降来]|から|たら|次第|過ぎ|翌|うえ|上で|受け|て、|続",
            r"after(?! all| next| tomorrow)|once (?:the|you|we|it|I)",
            r"once|from|since|following|later|onwards?|then|when|upon|post-?\w+|subsequent\w*|afterwards?|beyond|past"
            r"|start\w*|as of|behind|wait\w*",
        ),
    ),
    (
        sense("早く[てと]も|最短で", "早|最短", "at the earliest", r"earl\w+|soon\w*|at least"),
        sense("遅く[てと]も", "遅|まで", "at the latest|no later than", r"late\w*"),
    ),
    (
        sense(
            "増[加えやし大額]|上昇|値上[げが]|引き上げ",
            "増|(?<![売以])上(?![司旬期半])|高|伸|拡|成長|多|太|超|強|延|昇|加|改善|アップ|プラス|悪化",
            r"increas\w+|rose|risen?|rising",
            r"rais\w+|grow\w*|grew|up|more|high\w*|gain\w*|surg\w+|hik\w+|expan\w+|add\w*|climb\w*|jump\w*|put on",
        ),
        sense(
            "減[少っらりる額]|削減|低下|下落|値下[げが]|引き下げ",
            "減|(?<![部以])下(?![さ旬期半])|低|落|縮|少|安|削|短|抑|軽|弱|衰|割|痩|ダウン|マイナス",
            r"decreas\w+|reduc\w+",
            r"declin\w+|f[ae]ll\w*|drop\w*|down|less\w*|fewer|low\w*|cut\w*|los\w+|shr[aiu]nk\w*|discount\w*|sav\w+",
        ),
    ),
]


def bilingual_sentences(comparison: Comparison) -> Iterator[tuple[Span, dict[str, str]]]:
    """Yield each sentence of a Japanese and English pair, with its text by language, the source's first."""
    source, translation = comparison.source, comparison.translation
    for sentence, counterpart in comparison.aligned_sentences if comparison.is_known_pair else ():
        yield (
            sentence,
            {source.language: sentence.of(source.prose), translation.language: counterpart.of(translation.prose)},
        )


def opposites(comparison: Comparison) -> Iterator[Finding]:
    """A negation turns any of these round, as in "no more than", so a sentence that has one is left alone."""
    source = comparison.source
    for sentence, texts in bilingual_sentences(comparison):
        ours, theirs = texts
        if _JAPANESE_DENIAL.search(texts["ja"]) or ENGLISH_DENIAL.search(texts["en"]):
            continue
        for meant, opposite in (senses for pair in _OPPOSITES for senses in (pair, pair[::-1])):
            found = meant[ours].plain.search(source.prose, *sentence)
            is_kept = meant[theirs].possible.search(texts[theirs]) or opposite[ours].possible.search(texts[ours])
            if found and not is_kept and opposite[theirs].plain.search(texts[theirs]):
                yield Finding("opposite", Span(*found.span()).of(source.text), Span(*found.span()))
