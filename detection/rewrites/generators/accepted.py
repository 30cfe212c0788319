"""Offering again what the writer accepted before."""

from collections.abc import Iterator, Sequence

from detection.rewrites.edit import Edit
from detection.rewrites.original import Original
from detection.rewrites.substitution import substitute
from detection.syntax.inflection import forms, lexemes_of
from translation.text.words import Analysable, words


class Accepted:
    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        # An added subject or comma, or a changed ending, was right for its own sentence only.
        self._pairs = [_uninflected(old, new) for old, new in pairs if _has_content(old) and _has_content(new)]

    def edits(self, original: Original) -> Iterator[Edit]:
        for old, new in self._pairs:
            for start in original.starts:
                if original.text[start] == old[0] and (found := substitute(original, start, old, new)):
                    yield Edit(*found, "accepted", 1.0)


def _has_content(text: str) -> bool:
    return any(not (lexeme.is_function or lexeme.is_punctuation) for lexeme in lexemes_of(text))


def _uninflected(old: str, new: str) -> tuple[str, str]:
    """Put an edit into dictionary form, so that one of 手のひらを返した also teaches 手のひらを返します."""
    ours, theirs = dict(_citations(old)), dict(_citations(new))
    return next(((ours[name], theirs[name]) for name in ours if name in theirs), (old, new))


def _citations(text: str) -> Iterator[tuple[str, str]]:
    """Yield each form that the text could be, with the dictionary form that it would be of."""
    for word in words(Analysable.of(text)):
        citation = text[: word.start] + word.lexeme.base
        yield from ((name, citation) for name, spellings in forms(citation).items() if text in spellings)
