"""What a rewrite may not change. Deleting content is the easiest way to a high score."""

import re
from collections import Counter
from unicodedata import normalize

from detection.lexicon.classes import WordClasses
from detection.rewrites.mood import mood_of
from detection.syntax.inflection import lexemes_of
from translation.text.any_words import NAME, words_in
from translation.text.protected import Protector
from translation.text.words import Lexeme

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


def keeps_content(old: str, new: str, classes: WordClasses) -> bool:
    """Tell whether each content word has a synonym on the other side, with the same particle after it."""
    ours, theirs = _arguments(old), _arguments(new)

    def is_matched(these: list[tuple[Lexeme, str]], those: list[tuple[Lexeme, str]]) -> bool:
        return all(
            any(case == other_case and classes.of(word) & classes.of(other) for other, other_case in those)
            for word, case in these
        )

    return len(ours) == len(theirs) and is_matched(ours, theirs) and is_matched(theirs, ours)


def _arguments(text: str) -> list[tuple[Lexeme, str]]:
    """List each content word, and the function words after it, less those of style."""
    arguments: list[tuple[Lexeme, str]] = []
    for lexeme in lexemes_of(text):
        if lexeme.is_punctuation or lexeme.pos == "接頭辞" or lexeme.subpos == "終助詞":
            continue
        if not lexeme.is_function:
            arguments.append((lexeme, ""))
        elif arguments and lexeme.lemma not in ("です", "ます", "だ"):
            word, marks = arguments[-1]
            arguments[-1] = word, marks + {"は": "が", "へ": "に", "ず": "ない"}.get(lexeme.lemma, lexeme.lemma)
    return arguments
