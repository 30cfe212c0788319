"""A fixed expression such as `en particulier` translates one word, so a tag on that word takes all of it."""

import re
from functools import cache
from pathlib import Path

from translation.text.spans import Span


def expressions_in(text: str) -> list[Span]:
    return [Span(*found.span()) for found in _pattern().finditer(text)]


def is_part_of_one(words: Span, expressions: list[Span]) -> bool:
    return any(each != words and each.start <= words.start and words.end <= each.end for each in expressions)


def widened(words: Span, expressions: list[Span]) -> Span:
    """Return the expression that the words lie in, or else the words themselves."""
    return next((each for each in expressions if is_part_of_one(words, [each])), words)


@cache
def _pattern() -> re.Pattern[str]:
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    listed = [each.strip() for line in lines if not line.startswith("#") for each in line.split(",") if each.strip()]
    spelt = (each.replace(" ", r"\s").replace("'", "['’]") for each in sorted(listed, key=len, reverse=True))
    return re.compile(rf"\b(?:{'|'.join(spelt)})\b", re.IGNORECASE)
