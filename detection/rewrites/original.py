"""A sentence to rewrite, as the generators see it."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from detection.analysis import Analysis
from detection.syntax.inflection import forms
from detection.syntax.tree import Tree
from translation.text.protected import Protector
from translation.text.spans import Span
from translation.text.words import Lexeme, Word

LONGEST_EXPRESSION = 12  # words
LONGEST_REACH = 1  # phrases beyond a selection
NOTHING = Lexeme("", "", "補助記号", "")  # what lies beyond either end of the sentence
_QUOTED = re.compile(r"「[^」]*」|『[^』]*』|（[^）]*）|\([^)]*\)|“[^”]*”|\"[^\"]*\"")


class Stretch(NamedTuple):
    """A run of words that a dictionary might hold."""

    first: int
    last: int
    span: Span
    lead: str  # the text before its last word
    base: str  # its last word's dictionary form

    @property
    def citation(self) -> str:
        return self.lead + self.base


class Original:
    def __init__(self, analysis: Analysis, tree: Tree, protector: Protector, selection: Span | None = None) -> None:
        """With a `selection`, only those words are to be rewritten."""
        self.analysis = analysis
        self.selection = selection
        self.text = analysis["text"]
        self.tree = tree = tree.in_sentence_order()
        self.words = [word for phrase in tree.phrases for word in phrase.words]
        self.protected = protector.find(self.text)
        self.starts = {word.start: index for index, word in enumerate(self.words)}
        self.boundaries = {0, len(self.text), *self.starts, *(word.end for word in self.words)}
        self._phrase_starts = [phrase.span.start for phrase in tree.phrases]
        underlines = [Span(stretch["start"], stretch["end"]) for stretch in analysis["flagged"]]
        self.focus = [selection] if selection else underlines or [Span(0, len(self.text))]
        self._neighbourhoods = list(map(self._with_neighbours, underlines))

    def lexeme(self, index: int) -> Lexeme:
        return self.words[index].lexeme if 0 <= index < len(self.words) else NOTHING

    def before(self, offset: int) -> Lexeme:
        return next((word.lexeme for word in reversed(self.words) if word.end <= offset), NOTHING)

    def after(self, offset: int) -> Lexeme:
        return next((word.lexeme for word in self.words if word.start >= offset), NOTHING)

    def phrase_at(self, offset: int) -> int:
        return bisect_right(self._phrase_starts, offset) - 1

    def phrases_in(self, span: Span) -> range:
        return range(self.phrase_at(span.start), self.phrase_at(max(span.start, span.end - 1)) + 1)

    def spoken(self, number: int) -> list[Word]:
        """Return a phrase's words, without its punctuation."""
        return [word for word in self.tree.phrases[number].words if not word.lexeme.is_punctuation]

    def ending(self, number: int) -> Lexeme:
        return next((word.lexeme for word in reversed(self.spoken(number))), NOTHING)

    def dependents(self, span: Span) -> list[int]:
        """Return the phrases outside a span that depend on one in it."""
        inside = self.phrases_in(span)
        return [child for number in inside for child in self.tree.children[number] if child not in inside]

    def cases(self, span: Span) -> set[str]:
        """Return the particles of the phrases that depend on a span."""
        return {ending.lemma for ending in map(self.ending, self.dependents(span)) if ending.pos == "助詞"}

    def is_quoted(self, offset: int) -> bool:
        return any(match.start() < offset < match.end() for match in _QUOTED.finditer(self.text))

    def underlines_near(self, span: Span) -> list[int]:
        """Return the underlines that the span touches, or forms a dependency pair with."""
        phrases = self.phrases_in(span)
        return [index for index, near in enumerate(self._neighbourhoods) if not near.isdisjoint(phrases)]

    def is_in_focus(self, span: Span) -> bool:
        """Tell whether these words are the trouble: selected, near an underline, or anywhere if there is none."""
        if self.selection is None:
            return not self._neighbourhoods or bool(self.underlines_near(span))
        shared = min(span.end, self.selection.end) - max(span.start, self.selection.start)
        return shared > 0 or (shared == 0 and span.start == span.end)

    def admits(self, span: Span) -> bool:
        """Tell whether these words may change. With a selection they must overlap it, and reach little beyond it."""
        if self.selection is None:
            return True
        own, theirs = self.phrases_in(self.selection), self.phrases_in(span)
        return (
            self.is_in_focus(span)
            and own.start - LONGEST_REACH <= theirs.start
            and theirs.stop <= own.stop + LONGEST_REACH
        )

    @cached_property
    def stretches(self) -> list[Stretch]:
        return list(self._stretches())

    def _stretches(self) -> Iterator[Stretch]:
        for first, opening in enumerate(self.words):
            for last, word in enumerate(self.words[first : first + LONGEST_EXPRESSION], first):
                if word.lexeme.is_punctuation or word.lexeme.subpos == "保護":
                    break
                base = word.lexeme.base if word.lexeme.form not in ("", "*") else self.text[word.start : word.end]
                yield Stretch(first, last, Span(opening.start, word.end), self.text[opening.start : word.start], base)
                # Dictionaries file 聞こえません under 聞こえない.
                if self.text.startswith("ません", word.end) and (negative := forms(base).get("negative plain")):
                    span = Span(opening.start, word.end + len("ません"))
                    yield Stretch(first, last + 2, span, self.text[opening.start : word.start], negative[0])

    def _with_neighbours(self, span: Span) -> set[int]:
        own = self.phrases_in(span)
        heads = (self.tree.phrases[number].head for number in own)
        return {*own, *self.dependents(span), *(head for head in heads if head is not None)}
