"""Rewriting rules on the text itself, which hold only on word boundaries and in the right company."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from detection.rewrites.edit import Edit
from detection.rewrites.original import Original
from detection.rewrites.suggestion import Origin
from translation.text.spans import Span
from translation.text.words import Lexeme

END = r"(?=[。．.！!…\s]*$)"


def is_noun(lexeme: Lexeme) -> bool:
    return lexeme.pos in ("名詞", "代名詞", "接尾辞")


def is_predicate(lexeme: Lexeme) -> bool:
    return lexeme.pos in ("動詞", "形容詞", "助動詞")


def is_pause(lexeme: Lexeme) -> bool:
    return lexeme.is_punctuation


class Rule(NamedTuple):
    pattern: str
    replacement: str
    follows: Callable[[Lexeme], bool] = bool  # a test of the word before


def apply_rules(original: Original, rules: Iterable[Rule], origin: Origin, confidence: float) -> Iterator[Edit]:
    for rule in rules:
        for match in re.finditer(rule.pattern, original.text):
            if original.boundaries.issuperset(match.span()) and rule.follows(original.before(match.start())):
                yield Edit(Span(*match.span()), match.expand(rule.replacement), origin, confidence)
