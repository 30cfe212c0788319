"""Equation 6, exactly: the partition of a tree into subtrees whose confidence scores have the greatest sum."""

from collections.abc import Mapping

from detection.syntax.tree import Subtree, Tree, members, top

# Worth is counted in integers, so that ties are real. Its low digits break them in favour of longer subtrees.
SCORE_STEPS = 10**9
TIE_STEPS = 10**7
UNIT = SCORE_STEPS * TIE_STEPS
IMPOSSIBLE = -(UNIT**2)


def confidence(tree: Tree, subtree: Subtree, score: float) -> float:
    """Equation 5."""
    return score * subtree.bit_count() / len(tree)


class Covers:
    """Finds covers by dynamic programming over the scored subtrees, which must include a way to cover the tree."""

    def __init__(self, tree: Tree, scores: Mapping[Subtree, float]) -> None:
        self._tree = tree
        self._topped_by: list[list[Subtree]] = [[] for _ in tree.phrases]
        for subtree in sorted(scores):
            self._topped_by[top(subtree)].append(subtree)
        self._worth: dict[Subtree, int] = {}  # of a subtree with the best covers of the branches that hang off it
        self._branch_worth: list[int] = []  # of the best cover of a phrase and all below it
        self._choice: list[Subtree] = []
        for candidates in self._topped_by:
            for subtree in candidates:
                size = subtree.bit_count()
                own = round(scores[subtree] * SCORE_STEPS) * size * TIE_STEPS + size**2
                self._worth[subtree] = own + sum(self._branch_worth[branch] for branch in self._branches(subtree))
            self._choice.append(max(candidates, key=self._worth.__getitem__, default=0))
            self._branch_worth.append(self._worth.get(self._choice[-1], IMPOSSIBLE))

    def best(self) -> list[Subtree]:
        """Return the subtrees of the best cover, in the order of their first phrases."""
        parts = [self._choice[-1]]
        for part in parts:
            parts += [self._choice[branch] for branch in self._branches(part)]
        return sorted(parts, key=lambda part: part & -part)

    def shortfalls(self) -> tuple[list[float], list[float]]:
        """Work out what lets the search see, for any subtree at once, the score that it needs to enter the best cover.

        It needs (the first list summed over its phrases, plus the second at its top) / its size.
        """
        total = self._branch_worth[-1]
        above = [IMPOSSIBLE] * (len(self._tree) - 1) + [0]  # the best cover of all outside a phrase's branch
        for number in reversed(range(len(self._tree))):
            for subtree in self._topped_by[number]:
                for branch in self._branches(subtree):
                    without_branch = above[number] + self._worth[subtree] - self._branch_worth[branch]
                    above[branch] = max(above[branch], without_branch)
        gains = [
            (worth - sum(self._branch_worth[child] for child in children)) / UNIT
            for worth, children in zip(self._branch_worth, self._tree.children, strict=True)
        ]
        return gains, [(total - rest - worth) / UNIT for rest, worth in zip(above, self._branch_worth, strict=True)]

    def _branches(self, subtree: Subtree) -> list[int]:
        children = self._tree.children
        return [child for number in members(subtree) for child in children[number] if not subtree >> child & 1]
