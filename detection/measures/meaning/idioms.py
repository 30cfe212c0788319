"""Idioms and set phrases from the glossary. They are judged by their plain equivalents, not by their words."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from detection.lexicon.english_idioms import SLOTS, Expression, matches
from detection.measures.meaning.glosses import english_stems
from detection.measures.meaning.passages import Foreign, Worded
from detection.measures.meaning.vocabulary import LIGHT_WORDS, stem
from translation.text.any_words import LIGHT
from translation.text.protected import Protector
from translation.text.scripts import KANJI
from translation.text.spans import Span
from translation.text.words import Lexeme

GLOSSARY = Path(__file__).parents[2] / "rewrites" / "glossary"
# "Devote himself" and "put himself" both have one, so it is no sign of the sense.
_REFLEXIVES = frozenset(map(stem, ["myself", "yourself", "himself", "herself", "oneself", "ourselves", "themselves"]))
_KANA_VERB = re.compile("[ぁ-ゖ]{3,}")


class Idiom(NamedTuple):
    lemmas: tuple[str, ...]  # up to its last content word, since what follows inflects
    is_figurative: bool
    plain: frozenset[str]  # the lemmas of its plain equivalents
    meant: frozenset[str]  # English stems for those, and for the idiom as a whole
    images: frozenset[str]  # the usual English for its nouns, where that is no part of what it means


class Use(NamedTuple):
    span: Span
    idiom: Idiom
    is_conveyed: bool


def idioms_in(source: Worded, translation: Foreign, back: Worded) -> Iterator[Use]:
    stems, came_back = {token.stem for token in translation.content}, {word.lexeme.lemma for word in back.content}
    lexemes = [word.lexeme for word in source.words]
    for first, lexeme in enumerate(lexemes):
        filed = _idioms_from(lexeme.lemma) if lexeme.lemma in _glossary() else ()
        found = [idiom for idiom in filed if _spells(idiom, lexemes[first : first + len(idiom.lemmas)])]
        is_in_compound = first > 0 and lexemes[first - 1].pos == "名詞" == lexeme.pos
        if found and not is_in_compound:
            idiom = max(found, key=lambda idiom: len(idiom.lemmas))
            # Put into English word for word, it comes back perfectly: no round trip can show that fault.
            has_verb = not stems.isdisjoint(english_stems(idiom.lemmas[-1]))
            is_literal = idiom.is_figurative and idiom.images <= stems and len(idiom.images) + has_verb > 1
            span = Span(source.words[first].start, source.words[first + len(idiom.lemmas) - 1].end)
            yield Use(span, idiom, not is_literal and bool(idiom.meant & stems or idiom.plain & came_back))


def english_idioms_in(source: Worded, stems: set[str], back: Worded) -> Iterator[Use]:
    """`stems` are the English for the words of the Japanese translation."""
    came_back = {word.lexeme.lemma for word in back.content}
    for match in matches(source.words):
        idiom = _english_idiom(match.expression)
        is_literal = idiom.is_figurative and bool(idiom.images) and idiom.images <= stems
        yield Use(match.span, idiom, not is_literal and bool(idiom.meant & stems or idiom.plain & came_back))


@cache
def _english_idiom(expression: Expression) -> Idiom:
    own, plain = (_telling_words(text) for text in (expression.text, " / ".join(expression.plain)))
    # The "keep" of "keep you informed" is no sign that "keep you in the loop" got through.
    meant = {lemma: word for lemma, word in plain.items() if lemma not in own}
    images = [word for lemma, word in own.items() if lemma not in plain]
    return Idiom(
        lemmas=expression.roots,
        is_figurative=expression.is_figurative,
        plain=frozenset(meant),
        meant=frozenset(map(stem, meant.values())),
        images=frozenset(map(stem, images)),
    )


def _telling_words(english: str) -> dict[str, str]:
    """Return the telling words by their lemmas."""
    lexemes = (word.lexeme for word in Worded(english, Protector(), "en").content)
    return {each.lemma: each.base for each in lexemes if each.subpos != LIGHT and each.base not in SLOTS}


def _spells(idiom: Idiom, lexemes: list[Lexeme]) -> bool:
    *lead, last = lexemes
    # The analyser can only guess which verb かえす is, so one in kana need only end as the idiom's does.
    is_unsure = bool(_KANA_VERB.fullmatch(last.base)) and last.pos == "動詞" and last.lemma not in LIGHT_WORDS
    ends_alike = last.lemma == idiom.lemmas[-1] or (is_unsure and last.base[-1] == idiom.lemmas[-1][-1] != "る")
    return ends_alike and tuple(lexeme.lemma for lexeme in lead) == idiom.lemmas[:-1]


@cache
def _glossary() -> dict[str, list[tuple[Worded, str, bool]]]:
    """Return each expression with its plain wording and whether it is figurative, by its first lemma."""
    filed = defaultdict(list)
    for path in sorted(GLOSSARY.glob("*.tsv")):
        for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
            if len((expression := Worded(row["expression"], Protector())).content) > 1:
                filed[expression.words[0].lexeme.lemma].append((expression, row["plain"], path.stem == "idioms"))
    return filed


@cache
def _idioms_from(lemma: str) -> list[Idiom]:
    """Return the idioms that start with a lemma. Looking them all up in the dictionary would delay the first check."""
    return [_idiom(expression, Worded(plain, Protector()), kind) for expression, plain, kind in _glossary()[lemma]]


def _idiom(expression: Worded, plain: Worded, is_figurative: bool) -> Idiom:
    plain_lemmas = frozenset(word.lexeme.lemma for word in plain.content) - LIGHT_WORDS
    headwords = (*plain_lemmas, expression.text, expression.text[: expression.content[-1].end])
    meant = frozenset(stem for word in headwords for stem in english_stems(word)) - _REFLEXIVES
    nouns = [word.lexeme.lemma for word in expression.content if word.lexeme.pos == "名詞"]
    # The dictionary gives an idiom's literal sense too.
    parts = {*nouns, *re.findall(f"[{KANJI}]", expression.text)} - plain_lemmas if is_figurative else ()
    meant -= {stem for part in parts for stem in english_stems(part)[:2]}
    return Idiom(
        lemmas=tuple(word.lexeme.lemma for word in expression.words if word.end <= expression.content[-1].end),
        is_figurative=is_figurative,
        plain=plain_lemmas,
        meant=meant,
        images=frozenset(stem for noun in nouns for stem in english_stems(noun)[:1]) - meant,
    )
