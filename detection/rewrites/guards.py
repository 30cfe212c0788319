"""What a rewrite may not change. Deleting content is the easiest way to a high score."""

import re
from collections import Counter
from unicodedata import normalize

from detection.rewrites.mood import mood_of
from detection.rewrites.register import keeps_register
from detection.rewrites.speech_acts import keeps_speech_acts
from detection.syntax.inflection import lexemes_of
from translation.text.any_words import NAME, words_in
from translation.text.protected import Protector

# A number with its separators, such as 1,000.5 or 10:30.
_FIGURES = re.compile(r"[0-9]+(?:[.,:][0-9]+)*")
_LITERALS = re.compile(rf"{_FIGURES.pattern}|[A-Za-z]+")


def keeps_literals(old: str, new: str, protector: Protector, language: str = "ja") -> bool:
    """Tell whether a rewrite keeps the protected spans, the digits and, in Japanese, the Latin words."""
    pattern = _LITERALS if language == "ja" else _FIGURES

    def literals(text: str) -> Counter[str]:
        protected = (span.of(text) for span in protector.find(text))
        return Counter([*protected, *pattern.findall(normalize("NFKC", text))])

    return literals(old) == literals(new)


def keeps_manner(old: str, new: str) -> bool:
    """Tell whether a Japanese rewrite does what the sentence did, such as ask or thank, and as politely."""
    return keeps_speech_acts(old, new) and keeps_register(old, new)


def keeps_names(old: str, new: str) -> bool:
    """Tell whether a rewrite keeps the names, and the numbers in kanji.

    Do not ask it of an idiom, whose 一 counts nothing.
    """
    return all(lexeme.base in new for lexeme in lexemes_of(old) if lexeme.subpos in ("固有名詞", "数詞"))


def keeps_mood(old: str, new: str) -> bool:
    """Tell whether a whole new Japanese sentence has the mood and the names of the old one."""
    ours, theirs = (mood_of(lexemes_of(text)) for text in (old, new))
    return ours == theirs and keeps_names(old, new)


def keeps_english_mood(old: str, new: str) -> bool:
    """Tell whether a whole new English sentence has the same names and negations, and asks if the old one did."""
    ours, theirs = ([word.lexeme for word in words_in(text, (), "en")] for text in (old, new))
    moods = {
        (sum(lexeme.lemma in ("not", "no", "never") for lexeme in side), any(lexeme.base == "?" for lexeme in side))
        for side in (ours, theirs)
    }
    return len(moods) == 1 and all(lexeme.base in new for lexeme in ours if lexeme.subpos == NAME)
