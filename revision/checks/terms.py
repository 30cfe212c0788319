"""A writer's list of terms that are never translated, which several tabs may change."""

from collections.abc import Sequence


def merge(saved: Sequence[str], shown: Sequence[str], typed: Sequence[str]) -> list[str]:
    """Apply to the saved list only what the writer added to, or removed from, the list that their page showed."""
    removed = set(shown) - set(typed)
    added = [term for term in typed if term not in shown]
    return [term for term in dict.fromkeys([*saved, *added]) if term not in removed]
