"""The words of a text in any language, with no model. They are described in UniDic's terms, as Japanese ones are."""

import re
from collections.abc import Sequence

from translation.text.english import ENGLISH, is_function_word, root
from translation.text.scripts import KANJI, primary
from translation.text.spans import Span, without
from translation.text.words import Analysable, Lexeme, Word, words

LIGHT = "軽語"  # the subclass of an English word such as "get" or "just"
NAME = "固有名詞"

_MARKS = "\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0981-\u0dff\u0e31-\u0e4e"
_LETTER = rf"(?:[^\W\d_{KANJI}]|[{_MARKS}])"
# Chinese has no spaces, so each of its characters stands for a word.
_WORD = rf"\d+|[{KANJI}]|{_LETTER}+|[^\s\u00ad\u200b-\u200f\u2060\ufeff]"
_ANY_WORD = re.compile(_WORD)
_ENGLISH_WORD = re.compile(
    rf"[a-z]{{1,6}}(?=n['’]t\b)|can(?=not\b)|n['’]t\b|(?<=\w)['’](?:s|d|m|ll|re|ve)\b|{_WORD}", re.IGNORECASE
)
_LIGHT_ROOTS = frozenset(map(root, ENGLISH["light"]))
_NOT_NAMES = ENGLISH["calendar"] | ENGLISH["titles"] | {"am", "pm"}


def words_in(text: str, protected: Sequence[Span], language: str) -> list[Word]:
    if primary(language) == "ja":
        return words(Analysable.of(text, protected))
    is_english = primary(language) == "en"
    pattern = _ENGLISH_WORD if is_english else _ANY_WORD
    found = [Word(*span, Lexeme(span.of(text), span.of(text), "名詞", "保護")) for span in protected]
    for stretch in without(Span(0, len(text)), protected):
        found += [Word(*match.span(), _lexeme(match[0], is_english)) for match in pattern.finditer(text, *stretch)]
    found.sort()
    return _with_names(found) if is_english else found


def _lexeme(word: str, is_english: bool) -> Lexeme:
    if word.isdigit():
        return Lexeme(word, word, "名詞", "数詞")
    if not is_english:
        return Lexeme(word.casefold(), word, "", "")
    if is_function_word(word) and word not in ("US", "IT"):
        return Lexeme(root(word), word, "助詞", "")
    return Lexeme(root(word), word, "", LIGHT if root(word) in _LIGHT_ROOTS else "")


def _with_names(found: list[Word]) -> list[Word]:
    """Mark the names among the words.

    A capital marks a name, but not at the start of a sentence or in a heading that capitalises every word.
    """
    spoken = [word.lexeme.base for word in found if word.lexeme.base.isalpha()]
    if (
        len(spoken) > 3
        and not any(word.islower() and len(word) > 3 for word in spoken)
        and found[-1].lexeme.base.isalpha()
    ):
        return found
    named, is_opening, previous = [], True, ""
    for word in found:
        text = word.lexeme.base
        if text[0].isupper() and not (is_opening or word.lexeme.pos or text.casefold() in _NOT_NAMES) and len(text) > 1:
            word = word._replace(lexeme=word.lexeme._replace(pos="名詞", subpos=NAME))
        named.append(word)
        if text in '.!?:"“(':
            is_opening = previous not in ENGLISH["titles"]
        elif not word.lexeme.is_punctuation:
            is_opening, previous = False, text.casefold()
    return named
