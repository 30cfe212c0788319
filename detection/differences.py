"""How a back translation differs from its source, word by word, whatever their order."""

import re
from collections.abc import Sequence
from itertools import compress

from detection.lexicon.classes import WordClasses
from detection.measures.base import RoundTrip, Setting
from translation.text.any_words import LIGHT, words_in
from translation.text.eras import ERAS
from translation.text.plain_wording import plain_wording
from translation.text.protected import Protector
from translation.text.spans import Span, merged, runs
from translation.text.words import Word

SHARED_START = 5  # letters; a word's first few are shared only by its relatives
_SLIGHT = re.compile("[ぁ-ゖ]{1,2}|[対関際]する|[事物為様方中等]|ところ")
_ERA_WORDS = {"元年", *(era.name for era in ERAS)}


def back_runs(source: str, back_translation: str, protector: Protector, tag: str = "ja") -> list[tuple[str, bool]]:
    """Return the back translation in pieces, each saying whether it is made of words that the source lacks."""
    ours, theirs = (words_in(text, protector.find(text), tag) for text in (source, back_translation))
    lemmas = {word.lexeme.lemma for word in ours}
    added = (word for word in theirs if word.lexeme.lemma not in lemmas and not word.lexeme.is_punctuation)
    return runs(back_translation, merged(Span(word.start, word.end) for word in added))


def lost_words(trip: RoundTrip, setting: Setting) -> list[Span]:
    """Return the content words of a whole sentence that came back neither as themselves nor as a synonym."""
    back, protector, tag = trip.back_translation, setting.protector, setting.source.tag
    words = sorted(word for phrase in trip.tree.phrases for word in phrase.words)
    content = [word for before, word in zip([None, *words], words, strict=False) if _is_content(word, before)]
    plain, back_plain = (plain_wording(text, tag, protector.find(text)).text for text in (trip.text, back))
    missing = are_missing(content, plain, words_in(back, protector.find(back), tag), back_plain, setting.classes)
    return merged(with_suffixes(Span(word.start, word.end), words) for word in compress(content, missing))


def with_suffixes(span: Span, words: Sequence[Word]) -> Span:
    """Return the span with the suffixes that follow it, since a writer thinks of 避難所 as one word."""
    for word in words:
        if word.start == span.end and word.lexeme.pos == "接尾辞":
            span = span._replace(end=word.end)
    return span


def are_missing(
    words: Sequence[Word], plain: str, others: Sequence[Word], other_plain: str, classes: WordClasses
) -> list[bool]:
    """Tell for each word of one text whether another text has neither it, nor a relative of it, nor a synonym.

    Each text is also given with its shorthand spelled out. An era that this turns into a Western year is not missed.
    """
    theirs, other_plain = frozenset().union(*(classes.of(word.lexeme) for word in others)), other_plain.casefold()
    return [
        classes.of(lexeme).isdisjoint(theirs)
        and lexeme.base[:SHARED_START].casefold() not in other_plain
        and not (lexeme.base in _ERA_WORDS and lexeme.base not in plain)
        for _, _, lexeme in words
    ]


def _is_content(word: Word, before: Word | None) -> bool:
    """A counter such as 日, or the つい of について, would tell a writer nothing."""
    lexeme = word.lexeme
    is_grammar = lexeme.is_function or lexeme.subpos in ("非自立可能", LIGHT) or lexeme.pos in ("接頭辞", "接尾辞")
    is_counter = before is not None and before.lexeme.is_numeral and len(lexeme.base) == 1
    return not (is_grammar or is_counter or lexeme.is_punctuation or _SLIGHT.fullmatch(lexeme.base))
