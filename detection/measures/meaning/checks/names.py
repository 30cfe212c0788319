"""A name, an address or a piece of code that is not in the translation."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from detection.measures.meaning.checks.numbers import ERAS
from detection.measures.meaning.comparison import Comparison
from detection.measures.meaning.glosses import english_stems
from detection.measures.meaning.romaji import sound
from detection.measures.reasons import Finding
from translation.text.dates import numeric_dates
from translation.text.scripts import letters_of

_TITLE = re.compile("さん|様|さま|氏|君|くん|ちゃん|先生|[部課社係]長")
_SENTENCE_START = re.compile(r"(?:^|(?<!Mr|Ms|Dr)(?<!Mrs)[.!?:\"“(])\W*$")
_ALWAYS_CAPITALISED = re.compile(r"I(?:['’]\w+)?|Mrs?|Ms|Dr|\w+days?|God|Japanese|Internet")
TAKEN_FOR_GRANTED = ("日本",)


def changed_names(comparison: Comparison) -> Iterator[Finding]:
    """A name counts as changed if another has appeared. One that is titled or well known may also just be gone."""
    source, links = comparison.source, comparison.links
    came_back = {word.lexeme.lemma for word in comparison.back.content}
    for word, span, row, stems in zip(source.content, source.spans, links, comparison.equivalents, strict=True):
        name = span.of(source.text)
        if word.lexeme.subpos != "固有名詞" or row.any() or name in comparison.translation.text:
            continue
        is_unreadable = not stems and not sound(word.lexeme.lemma)
        if is_unreadable or name in ERAS or word.lexeme.lemma in came_back or name in comparison.back.text:
            continue
        # Japanese calls the listener by name where English says "you".
        is_listener = comparison.is_english and re.search(r"\b[Yy]ou", comparison.translation.prose)
        is_well_known = comparison.is_english and name not in TAKEN_FOR_GRANTED and bool(english_stems(name))
        if _has_stray_name(comparison) or (not is_listener if _TITLE.match(source.text, span.end) else is_well_known):
            yield Finding("name", name, span)


def changed_literals(comparison: Comparison) -> Iterator[Finding]:
    """Our own translator carries protected spans through. Another system's may not have."""
    source, theirs = comparison.source, _letters(comparison.translation.text)
    for span in source.protected:
        literal = span.of(source.text)
        # 2024.3.5 is protected as a version, but may be a date, which a translator writes out.
        is_date = any(date.year and date.span == (0, len(literal)) for date in numeric_dates(literal))
        if (
            _letters(literal).isascii()
            and not is_date
            and _letters(comparison.protector.rendered(literal, comparison.target)) not in theirs
            and source.spans
        ):
            yield Finding("name", literal, min(source.spans, key=lambda word: abs(word.start - span.end)))


def _letters(text: str) -> str:
    return letters_of(normalize("NFKC", text).casefold())


def _has_stray_name(comparison: Comparison) -> bool:
    if not comparison.is_english:
        known = {word.lexeme.lemma for word in comparison.source.content}
        return any(
            word.lexeme.subpos == "固有名詞" and word.lexeme.lemma not in known for word in comparison.back.content
        )
    translation = comparison.translation
    return any(
        token.text[0].isupper()
        and not column.any()
        and not _SENTENCE_START.search(translation.prose[max(0, token.span.start - 8) : token.span.start])
        and not _ALWAYS_CAPITALISED.fullmatch(token.text)
        for token, column in zip(translation.content, comparison.links.T, strict=True)
    )
