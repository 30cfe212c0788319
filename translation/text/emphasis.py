"""The marks that chat puts round bold, italic, struck or hidden words, such as **this** and ~this~."""

import re
from typing import NamedTuple

from translation.text.spans import Span

# A single mark counts only apart from the words outside it, so 9時~12時と13時~17時 has none.
_EMPHASIS = re.compile(
    r"(?<![*~|_A-Za-z0-9])(?:(\*\*\*?|~~|\|\|)(?![\s*~|_])[^\n]{1,1000}?(?<![\s*~|_])\1(?![*~|_A-Za-z0-9])"
    r"|(?<![^\s。、！？!?「（(])([*~_])(?![\s*~_])[^\n*~_]{1,1000}(?<!\s)\2(?![^\s。、！？!?.,」）)]))"
)


class Emphasis(NamedTuple):
    span: Span  # with its marks
    mark: str

    @property
    def words(self) -> Span:
        return Span(self.span.start + len(self.mark), self.span.end - len(self.mark))

    @property
    def changes_meaning(self) -> bool:
        """Say whether the mark must cover these words and no others, as one that strikes out or hides them must."""
        return self.mark[0] in "~|"


def emphases(text: str) -> list[Emphasis]:
    return [Emphasis(Span(*found.span()), found[1] or found[2]) for found in _EMPHASIS.finditer(text)]


def marked(text: str, span: Span, mark: str) -> str:
    """Put marks round a stretch of the text, with the spaces that a single mark needs even in Japanese."""
    before, after = text[: span.start], text[span.end :]
    left, right = (" " * (len(mark) == 1 and side.isalnum()) for side in (before[-1:], after[:1]))
    return f"{before}{left}{mark}{span.of(text)}{mark}{right}{after}"
