"""How common each English word is in everyday and workplace text, so that a rewrite can prefer the plainer one."""

import re
from functools import cache
from pathlib import Path

from translation.text.english import is_function_word, root

COUNTS_FILE = Path(__file__).with_name("word_counts.txt")  # written by recipes/word_counts.py


def uses(text: str) -> int:
    """Return how many sentences of the parallel text have the rarest word of this one."""
    return min((_counts().get(each, 0) for each in roots_in(text)), default=0)


def roots_in(text: str) -> set[str]:
    return {root(word) for word in re.findall("[A-Za-z]{2,}", text) if not is_function_word(word)}


@cache
def _counts() -> dict[str, int]:
    return {word: int(count) for word, count in map(str.split, COUNTS_FILE.read_text(encoding="utf-8").splitlines())}
