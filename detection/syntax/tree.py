"""A sentence's dependency tree, and its subtrees as bit sets of phrase numbers."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from translation.text.spans import Span, merged
from translation.text.words import Word

Subtree = int  # bit i is set if phrase i belongs to it


@dataclass(frozen=True)
class Phrase:
    span: Span
    head: int | None  # always a higher number; None for the highest
    words: tuple[Word, ...] = ()


@dataclass(frozen=True)
class Tree:
    """A sentence's phrases, and the head that each depends on.

    The phrases cover the text. Each is numbered before its head, which in Japanese is sentence order too.
    """

    text: str
    phrases: Sequence[Phrase]
    is_spaced: bool = False  # each phrase holds the space after it
    is_parsed: bool = True  # if not, the one phrase is the whole text

    def __len__(self) -> int:
        return len(self.phrases)

    @property
    def whole(self) -> Subtree:
        return (1 << len(self)) - 1

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.phrases]
        for number, phrase in enumerate(self.phrases):
            if phrase.head is not None:
                children[phrase.head].append(number)
        return children

    @cached_property
    def neighbours(self) -> list[Subtree]:
        """Return each phrase's head and dependents."""
        return [
            sum(1 << child for child in children) | (0 if phrase.head is None else 1 << phrase.head)
            for phrase, children in zip(self.phrases, self.children, strict=True)
        ]

    @cached_property
    def positions(self) -> list[int]:
        """Return each phrase's place in the sentence."""
        starts = sorted(phrase.span.start for phrase in self.phrases)
        return [bisect_left(starts, phrase.span.start) for phrase in self.phrases]

    def in_sentence_order(self) -> "Tree":
        """Number the phrases by position.

        The result is for reading only: a head may then come first, which subtrees do not allow.
        """
        return self.renumbered(self.positions) if self.is_spaced else self

    def renumbered(self, numbers: Sequence[int]) -> "Tree":
        moved = {
            number: replace(phrase, head=None if phrase.head is None else numbers[phrase.head])
            for number, phrase in zip(numbers, self.phrases, strict=True)
        }
        return replace(self, phrases=[moved[number] for number in range(len(self))])

    def places(self, subtree: Subtree) -> list[int]:
        """Return the positions of a subtree's phrases, in order."""
        return sorted(self.positions[number] for number in members(subtree))

    def spans(self, subtree: Subtree) -> list[Span]:
        return merged(self.phrases[number].span for number in members(subtree))

    def text_of(self, subtree: Subtree) -> str:
        text = "".join(self.phrases[number].span.of(self.text) for number in self._as_written(subtree))
        return text.rstrip() if self.is_spaced else text

    def layout(self, subtree: Subtree) -> list[Span]:
        """Return where each phrase of a subtree, by number, lies in the subtree's own text."""
        spans, end = {}, 0
        for number in self._as_written(subtree):
            span = self.phrases[number].span
            spans[number] = Span(end, end := end + span.end - span.start)
        return [spans[number] for number in members(subtree)]

    def _as_written(self, subtree: Subtree) -> Iterable[int]:
        return sorted(members(subtree), key=self.positions.__getitem__) if self.is_spaced else members(subtree)

    def count_subtrees(self) -> int:
        topped_by: list[int] = []
        for children in self.children:
            ways = 1
            for child in children:
                ways *= 1 + topped_by[child]
            topped_by.append(ways)
        return sum(topped_by)

    def subtrees(self) -> list[Subtree]:
        """Return every connected set of phrases. Count them first: real text reaches millions."""
        topped_by: list[list[Subtree]] = []
        for number, children in enumerate(self.children):
            grown = [1 << number]
            for child in children:
                grown += [subtree | branch for subtree in grown for branch in topped_by[child]]
            topped_by.append(grown)
        return [subtree for subtrees in topped_by for subtree in subtrees]


def members(subtree: Subtree) -> Iterator[int]:
    while subtree:
        lowest = subtree & -subtree
        yield lowest.bit_length() - 1
        subtree ^= lowest


def top(subtree: Subtree) -> int:
    """Return the phrase that all the others depend on: the highest, since heads have higher numbers."""
    return subtree.bit_length() - 1
