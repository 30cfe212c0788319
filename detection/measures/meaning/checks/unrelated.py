"""A back translation that has nothing to do with its source, in a language of which nothing else is known."""

from collections.abc import Iterator

from detection.differences import SHARED_START
from detection.measures.meaning.comparison import Comparison
from detection.measures.reasons import Finding
from translation.text.spans import Span

FEWEST_LONG_WORDS = 3


def nothing_back(comparison: Comparison) -> Iterator[Finding]:
    """Short words are mostly grammar, and come back in any sentence."""
    source, back = comparison.source, comparison.back.prose.casefold()
    starts = [word.lexeme.lemma[:SHARED_START] for word in source.content if len(word.lexeme.lemma) >= SHARED_START]
    if len(starts) >= FEWEST_LONG_WORDS and not any(start in back for start in starts):
        yield Finding("drift", "", Span(0, len(source.text)))
