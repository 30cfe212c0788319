"""The words of a text that carry its meaning, in the form in which they are looked up."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from translation.text.english import root
from translation.text.scripts import KANJI
from translation.text.spans import Span
from translation.text.words import Lexeme

# Chinese has no spaces, so each of its characters stands for a word.
_WORD = re.compile(rf"[{KANJI}]|[^\W\d_{KANJI}]+(?:['’][^\W\d_]+)?")
_ADVERB = re.compile(r"(?<=\w{4})i?ly$")
_ENGLISH_GRAMMAR = re.compile(
    "a|an|the|of|to|in|on|at|by|for|with|from|as|and|or|am|be|been|being|will|shall|it|its|that|there|s|t|not"
    "|(?:is|are|was|were|do|does|did|have|has|had|would|should)n?"
)
ENGLISH_DENIAL = re.compile(r"\b(?:\w+n['’]t|cannot|not|never|no)\b", re.IGNORECASE)
STEM_LETTERS = 6
LIGHT_WORDS = frozenset({"為る", "成る", "有る", "居る", "事", "物", "御", "様", "無い"})


class Token(NamedTuple):
    span: Span
    text: str
    stem: str


def tokens(text: str) -> list[Token]:
    """Return the words of a translation."""
    return [Token(Span(*word.span()), word[0], stem(word[0])) for word in _WORD.finditer(text)]


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """Rough, but the same for most forms of an English word. Empty for one that is only grammar."""
    bare = plain_letters(re.split("['’]", word)[0])
    if _ENGLISH_GRAMMAR.fullmatch(bare):
        return ""
    return root(_ADVERB.sub("", bare))[:STEM_LETTERS] or word


def plain_letters(word: str) -> str:
    """Lower-case ASCII, so that Tōkyō, Tokyo and ＴＯＫＹＯ are one."""
    return normalize("NFKD", word.casefold()).encode("ascii", "ignore").decode()


def carries_meaning(lexeme: Lexeme) -> bool:
    """Numerals and protected spans have checks of their own."""
    is_figure = lexeme.is_numeral or lexeme.base.isdigit()
    return not (lexeme.is_function or lexeme.is_punctuation or is_figure or lexeme.subpos == "保護")


def is_negation(lexeme: Lexeme) -> bool:
    return lexeme.lemma in ("ない", "無い", "ず")
