"""A negation that one word carries, and that the other side lacks: 未払い as "paid", 支払い済み as "unpaid"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from detection.measures.meaning.checks.negation import NEGATIVE_SENSE, USUAL_STEMS, may_deny
from detection.measures.meaning.comparison import Comparison
from detection.measures.meaning.glosses import english_stems
from detection.measures.meaning.vocabulary import ENGLISH_DENIAL, Token, stem
from detection.measures.reasons import Finding
from translation.text.jmdict import shared_jmdict
from translation.text.spans import Span

PREFIXES = ("未", "不", "非", "無")
ALIKE = 5  # letters that make two English words forms of one, as "submission" and "submitted" are
# What follows a prefix may not be a word by itself. These are the words that it stands for.
_ALONE = {
    "要": "必要",
    "可": "可能",
    "定": "決める",
    "決": "決める",
    "払": "支払う",
    "払い": "支払う",
    "納": "支払う",
    "読": "読む",
    "着": "着く",
    "完": "完了",
    "効": "有効",
}
# In these the prefix denies nothing that English would.
_NOT_DENIED = re.compile("不(?:具合|動産|思議|在|安|満|足|調|審)|無(?:事|料|償|論|理)|未(?:来|満|明)|非(?:常|難|行)")
_STILL_TO_DO = re.compile(
    r"\b(?:yet|still|due|to be|remain\w*|a?wait\w*|before|overdue|arrears|needs?|if|please)\b", re.I
)
_OTHER_DENIAL = re.compile(r"\b(?:non|off|far from|empty|(?:eliminat|remov|sav|invert)\w*)\b", re.I)
# Japanese often undoes with a word of its own, so only a state that it plainly asserts goes against an English prefix.
_ASSERTED = re.compile("(?:は|が)?(?:済|(?:し|され|でき)(?:まし)?た|されて[いお]|です|でした|だ(?:った)?(?:。|$))")
_UNDOING = re.compile("解[除放]|停止|放置|まま|[外戻悪乏失]|遅れ|以上")
_ENGLISH_PREFIX = re.compile(r"(?:un(?!der|i[toqv])|non-?|dis|in|im(?=p)|ir(?=r)|il(?=l))(?P<rest>[a-z]{4,})", re.I)


class Mismatch(NamedTuple):
    japanese: Span
    english: Span
    denies_in_japanese: bool


def changed_negative_words(comparison: Comparison) -> Iterator[Finding]:
    """It speaks only where the word that is denied is plainly on both sides, and nothing else near it is negative."""
    if not comparison.is_known_pair:
        return
    source, translation = comparison.source, comparison.translation
    pair = comparison.mirror or comparison
    for japanese, english, denies_in_japanese in [*_denied_in_japanese(pair), *_denied_in_english(pair)]:
        ours, theirs = (english, japanese) if comparison.mirror else (japanese, english)
        if denies_in_japanese == comparison.is_english:
            yield Finding("negation_lost", ours.of(source.text), ours)
        else:
            yield Finding("negation_gained", theirs.of(translation.text), ours)


def _denied_in_japanese(pair: Comparison) -> Iterator[Mismatch]:
    japanese, english = pair.source, pair.translation
    for sentence, counterpart in pair.aligned_sentences:
        said = counterpart.of(english.prose)
        is_denied_twice = re.search("ない|なく|ません", sentence.of(japanese.prose))
        if is_denied_twice or NEGATIVE_SENSE.search(said) or _OTHER_DENIAL.search(said):
            continue
        for span, rest in _prefixed(pair, sentence):
            if span.of(japanese.prose).startswith("未") and _STILL_TO_DO.search(said):
                continue
            affirmed = _affirmed_stems(rest)
            own = {each for each in english_stems(span.of(japanese.prose)) if each[:ALIKE] not in affirmed}
            tokens = _tokens_in(pair, counterpart)
            twin = next((token for token in tokens if token.stem[:ALIKE] in affirmed), None)
            if twin and not any(token.stem in own for token in tokens):
                yield Mismatch(span, twin.span, denies_in_japanese=True)


def _prefixed(pair: Comparison, sentence: Span) -> Iterator[tuple[Span, str]]:
    """Find each word with a negative prefix, which may be a word of its own, and the word that it denies."""
    text, words = pair.source.prose, pair.source.words
    for word, following in zip(words, [*words[1:], None], strict=False):
        if sentence.start <= word.start < sentence.end and text.startswith(PREFIXES, word.start):
            end = following.end if following and word.end == word.start + 1 else word.end
            rest = text[word.start + 1 : end]
            # 不景気 and 無色 are words in their own right, which English need not say with a denial.
            is_open = end > word.end or rest in _ALONE or text.startswith("未", word.start)
            if is_open and not _NOT_DENIED.match(text, word.start):
                yield Span(word.start, end), rest


def _affirmed_stems(rest: str) -> set[str]:
    """Return the beginnings of the usual English for what a prefix denies."""
    return {each[:ALIKE] for each in english_stems(_ALONE.get(rest, rest))[:USUAL_STEMS]}


def _denied_in_english(pair: Comparison) -> Iterator[Mismatch]:
    japanese = pair.source
    if may_deny(japanese) or _UNDOING.search(japanese.prose) or ENGLISH_DENIAL.search(pair.translation.prose):
        return
    for token, column in zip(pair.translation.content, pair.links.T, strict=True):
        if (found := _ENGLISH_PREFIX.fullmatch(token.text)) and not column.any() and _is_negative(token.text):
            words = zip(japanese.spans, pair.equivalents, strict=True)
            twins = (span for span, stems in words if stem(found["rest"]) in stems)
            if span := next((span for span in twins if _ASSERTED.match(japanese.prose, span.end)), None):
                yield Mismatch(span, token.span, denies_in_japanese=False)


def _is_negative(word: str) -> bool:
    """Tell whether a prefix denies, as in "invalid" and not in "inform". Its Japanese equivalents then say so too."""
    entries = shared_jmdict().glossed_as(word.casefold())
    return bool(re.match("un|non", word, re.I)) or any(entry.headword.startswith(PREFIXES) for entry in entries)


def _tokens_in(pair: Comparison, span: Span) -> list[Token]:
    return [token for token in pair.translation.content if span.start <= token.span.start < span.end]
