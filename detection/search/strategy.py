"""What the detector asks of a search, and the paper's own: every subtree."""

from collections.abc import Mapping
from typing import Protocol

from detection.measures.base import RoundTrip
from detection.syntax.tree import Subtree, Tree
from translation.errors import UserError

MAX_EXHAUSTIVE_SUBTREES = 20_000


class Strategy(Protocol):
    signature: str

    def admit(self, tree: Tree) -> None:
        """Refuse a tree that cannot be searched, before anything is translated."""

    def next_subtrees(self, tree: Tree, trips: Mapping[Subtree, RoundTrip], rounds_done: int) -> list[Subtree]:
        """Choose the next batch to translate, or nothing when the search is over.

        The whole sentence is always known.
        """


class ExhaustiveSearch:
    signature = "exhaustive"

    def admit(self, tree: Tree) -> None:
        if (count := tree.count_subtrees()) > MAX_EXHAUSTIVE_SUBTREES:
            raise UserError(
                f"「{tree.text[:20]}…」 has {count:,} subtrees, and --exhaustive stops at {MAX_EXHAUSTIVE_SUBTREES:,}."
                " Leave that option out, or split the sentence."
            )

    def next_subtrees(self, tree: Tree, trips: Mapping[Subtree, RoundTrip], rounds_done: int) -> list[Subtree]:
        return [] if rounds_done else [subtree for subtree in tree.subtrees() if subtree not in trips]
