"""A sentence's dependency tree, and its subtrees as bit sets of phrase numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from translation.text.spans import Span, merged
from translation.text.words import Word

Subtree = int  # bit i is set if phrase i belongs to it


@dataclass(frozen=True)
class Phrase:
    span: Span
    head: int | None  # always a later phrase; None for the last
    words: tuple[Word, ...] = ()


@dataclass(frozen=True)
class Tree:
    """The phrases join back to exactly the text."""

    text: str
    phrases: Sequence[Phrase]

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
        """Each phrase's head and dependents."""
        return [
            sum(1 << child for child in children) | (0 if phrase.head is None else 1 << phrase.head)
            for phrase, children in zip(self.phrases, self.children, strict=True)
        ]

    def spans(self, subtree: Subtree) -> list[Span]:
        return merged(self.phrases[number].span for number in members(subtree))

    def text_of(self, subtree: Subtree) -> str:
        return "".join(self.phrases[number].span.of(self.text) for number in members(subtree))

    def count_subtrees(self) -> int:
        topped_by: list[int] = []
        for children in self.children:
            ways = 1
            for child in children:
                ways *= 1 + topped_by[child]
            topped_by.append(ways)
        return sum(topped_by)

    def subtrees(self) -> list[Subtree]:
        """Every connected set of phrases. Count them first: real text reaches millions."""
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
    """The phrase that all the others depend on: the last, since heads come later."""
    return subtree.bit_length() - 1
