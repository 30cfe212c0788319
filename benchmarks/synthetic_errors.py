"""Good sentence pairs, spoilt on purpose, with a record of which words were harmed.

Changing the source instead of the translation gives exact labels without any alignment, so both are done.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from benchmarks.parallel_text import Pair
from detection.measures.meaning.comparison import Comparison
from detection.measures.meaning.vocabulary import tokens
from translation.text.protected import Protector
from translation.text.spans import Span

NOUN = "普通名詞"
REPLACEABLE = {NOUN, "固有名詞", "一般", "名詞的"}
# Edits of the translation that no single word of the source answers for.
REWRITES = [
    (
        r"\b(am|is|are|was|were|will|should|could|would|I'm|I'll|[Ii]t's|[Ww]e're)\b(?!n't| not|')(?![^.!]*\?)",
        r"\1 not",
    ),
    (r"(?<=\w) not\b|(?<!ca|wo)n't\b", ""),
    (r"\bI(?= (?:\w+ed|was|will|can|had|went)\b|'ll|'d)", "he"),
    (r"\b(?:me|us)\b", "her"),
    (r"\bI(?= (?!am|was)|'ll|'ve|'d)", "you"),
    (r"\b[Yy]our\b", "my"),
    (r"(?<![\d:])[1-6](?=\d*\b)", "8"),
    (r"\b(?:two|three|four|five|ten)\b", "seven"),
    (r"\b(?:Mon|Tues|Wednes|Fri)day\b", "Thursday"),
    (r"\b(?:next|this)(?= (?:week|month|year)\b)", "last"),
    (r"\b(?:today|yesterday)\b", "tomorrow"),
    (r"\b(Mr|Ms)\. [A-Z]\w+", r"\1. Moriyama"),
    (r"^([A-Z][\w' ]{20,})(?=,)", r"\1. \1"),
]


class Example(NamedTuple):
    text: str
    translation: str
    is_bad: bool
    # Where its words are labelled: the stretches of the source that are lost, and of the translation that are added.
    harm: tuple[list[Span], list[Span]] | None = None


def sound(pair: Pair) -> Example:
    return Example(*pair, is_bad=False, harm=([], []))


def joined(pairs: Sequence[Pair]) -> Pair:
    """Several sentences as one turn of a chat."""
    japanese = "".join(text if text[-1] in "。！？!?" else f"{text}。" for text, _ in pairs)
    return japanese, " ".join(english for _, english in pairs)


class Spoiler:
    """Replacement words come from the same pairs, and from the same surroundings, so that the text stays fluent."""

    def __init__(self, pairs: Sequence[Pair], chance: random.Random) -> None:
        self._pairs, self._chance = pairs, chance
        self._japanese: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._english: dict[str, list[str]] = defaultdict(list)
        for comparison in map(_compare, pairs):
            for slot, span in _slots(comparison):
                self._japanese[slot].append(span.of(comparison.source.text))
            for before, token in pairwise(tokens(comparison.translation.text)):
                if len(token.stem) > 3:
                    self._english[before.text.lower()].append(token.text)

    def spoil(self, pair: Pair) -> Example | None:
        ways: list[Callable[[Comparison], Example | None]] = [
            *[self._replace_in_source] * 3,
            *[self._replace_in_translation] * 3,
            *[self._drop_clause] * 2,
            *[self._rewrite] * 2,
            self._add_to_compound,
            self._add_to_source,
            self._add_to_translation,
        ]
        comparison = _compare(pair)
        return next(filter(None, (way(comparison) for way in self._chance.sample(ways, 4))), None)

    def _replace_in_source(self, comparison: Comparison) -> Example | None:
        source = comparison.source
        if not (slots := list(_slots(comparison))):
            return None
        slot, span = self._chance.choice(slots)
        others = [word for word in self._japanese[slot] if word not in source.text]
        # A word that shares a kanji is a near miss, as real errors often are.
        near = [word for word in others if any(letter > "ヿ" for letter in set(word) & set(span.of(source.text)))]
        if not others:
            return None
        text, new = _spliced(
            source.text, span, self._chance.choice(near if near and self._chance.random() < 0.5 else others)
        )
        row = comparison.links[source.spans.index(span)]
        added = [comparison.translation.spans[number] for number in (row & (comparison.links.sum(0) == 1)).nonzero()[0]]
        return Example(text, comparison.translation.text, True, ([new], added))

    def _replace_in_translation(self, comparison: Comparison) -> Example | None:
        translation = comparison.translation
        pairs = [pair for pair in pairwise(tokens(translation.prose)) if len(pair[1].stem) > 3]
        if not pairs:
            return None
        before, token = self._chance.choice(pairs)
        others = [word for word in self._english[before.text.lower()] if word not in translation.text]
        if not others or not (lost := _resting_on(comparison, token.span)):
            return None
        text, new = _spliced(translation.text, token.span, self._chance.choice(others))
        return Example(comparison.source.text, text, True, (lost, [new]))

    def _drop_clause(self, comparison: Comparison) -> Example | None:
        english = comparison.translation.text
        clauses = re.finditer(
            r"(?:,| (?:and|but|because|so|when|if|in|at|for|with|by)\b) [^,.!?]+|^[^,.!?]+, ", english
        )
        droppable = [
            (span, lost) for clause in clauses if (lost := _resting_on(comparison, span := Span(*clause.span())))
        ]
        if not droppable:
            return None
        span, lost = self._chance.choice(droppable)
        text, _ = _spliced(english, span, "")
        return Example(comparison.source.text, text[:1].upper() + text[1:], True, (lost, []))

    def _add_to_compound(self, comparison: Comparison) -> Example | None:
        if not (
            nouns := [(slot, span) for slot, span in _slots(comparison) if slot[0] == NOUN and self._japanese[slot]]
        ):
            return None
        slot, span = self._chance.choice(nouns)
        if (word := self._chance.choice(self._japanese[slot])) in comparison.source.text:
            return None
        text, new = _spliced(
            comparison.source.text, Span(span.start, span.start), word + self._chance.choice(["", "の"])
        )
        return Example(text, comparison.translation.text, True, ([new], []))

    def _add_to_source(self, comparison: Comparison) -> Example:
        own = comparison.source.text
        extra = joined([self._chance.choice(self._pairs)])[0]
        text, new = _spliced(own, Span(*[self._chance.choice(comparison.source.sentences).start] * 2), extra)
        return Example(text, comparison.translation.text, True, ([new], []))

    def _add_to_translation(self, comparison: Comparison) -> Example:
        own = comparison.translation.text
        text, new = _spliced(own, Span(len(own), len(own)), f" {self._chance.choice(self._pairs)[1]}")
        return Example(comparison.source.text, text, True, ([], [new]))

    def _rewrite(self, comparison: Comparison) -> Example | None:
        english = comparison.translation.text
        texts = [text for pattern, new in REWRITES if (text := re.sub(pattern, new, english, count=1)) != english]
        return Example(comparison.source.text, self._chance.choice(texts), True) if texts else None


def _compare(pair: Pair) -> Comparison:
    return Comparison(*pair, "", "en", Protector())


def _slots(comparison: Comparison) -> Iterator[tuple[tuple[str, ...], Span]]:
    """Words that another could replace, each with what the other must share: its kind, its form and what follows."""
    for word, following in pairwise(comparison.source.words):
        if word.lexeme.subpos in REPLACEABLE and word in comparison.source.content:
            yield (
                (word.lexeme.subpos, word.lexeme.pos, word.lexeme.form, following.lexeme.base),
                Span(word.start, word.end),
            )


def _resting_on(comparison: Comparison, stretch: Span) -> list[Span]:
    """The source words whose only links lie in this stretch of the translation."""
    inside = [stretch.start <= span.start < stretch.end for span in comparison.translation.spans]
    rows = zip(comparison.source.spans, comparison.links, strict=True)
    return [span for span, row in rows if 0 < row[inside].sum() == row.sum()]


def _spliced(text: str, span: Span, new: str) -> tuple[str, Span]:
    return text[: span.start] + new + text[span.end :], Span(span.start, span.start + len(new))
