"""English idioms and phrasal verbs with plain equivalents, found in a sentence whatever their inflection."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from translation.text.any_words import words_in
from translation.text.spans import Span
from translation.text.words import Word

TABLES = Path(__file__).parent / "english_glossary"  # model-written
# In a table, each of these capitals stands for one of its words.
SLOTS = {
    "P": {"me", "you", "him", "her", "us", "them"},
    "T": {"it", "them", "this", "that"},
    "S": {"my", "your", "his", "her", "our", "their"},
}


class Expression(NamedTuple):
    text: str  # as its table has it: a verb follows "to"
    roots: tuple[str, ...]
    is_figurative: bool
    plain: tuple[str, ...]  # in dictionary form

    @property
    def is_verb(self) -> bool:
        return self.text.startswith("to ")


class Match(NamedTuple):
    expression: Expression
    words: Sequence[Word]
    fillers: dict[str, Span]  # by slot

    @property
    def span(self) -> Span:
        return Span(self.words[0].start, self.words[-1].end)


def matches(words: Sequence[Word]) -> Iterator[Match]:
    """Find the expressions among the words: the longest at each place, and none inside another."""
    end = 0
    for first, word in enumerate(words):
        filed = glossary().get(word.lexeme.lemma, ()) if word.start >= end else ()
        found = filter(None, (_match(each, words[first : first + len(each.roots)]) for each in filed))
        if longest := max(found, key=lambda match: len(match.words), default=None):
            end = longest.span.end
            yield longest


def _match(expression: Expression, words: Sequence[Word]) -> Match | None:
    if len(words) < len(expression.roots):
        return None
    fillers = {}
    for wanted, word in zip(expression.roots, words, strict=True):
        if word.lexeme.lemma in SLOTS.get(wanted, ()):
            fillers[wanted] = Span(word.start, word.end)
        elif word.lexeme.lemma != wanted:
            return None
    return Match(expression, words, fillers)


@cache
def glossary() -> dict[str, list[Expression]]:
    """Read the expressions, filed by the root of their first word."""
    filed = defaultdict(list)
    for path in sorted(TABLES.glob("*.tsv")):
        for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
            cited = row["expression"]
            lexemes = (word.lexeme for word in words_in(cited.removeprefix("to "), (), "en"))
            roots = tuple(lexeme.base if lexeme.base in SLOTS else lexeme.lemma for lexeme in lexemes)
            plain = tuple(row["plain"].split("/"))
            filed[roots[0]].append(Expression(cited, roots, path.stem == "idioms", plain))
    return filed
