"""An idiom that was put into English word for word, or of whose sense there is no trace."""

from collections.abc import Iterator

from detection.measures.meaning.comparison import Comparison
from detection.measures.reasons import Finding


def lost_idioms(comparison: Comparison) -> Iterator[Finding]:
    for use in comparison.idioms:
        if use.idiom.is_figurative and not use.is_conveyed:
            yield Finding("drift", use.span.of(comparison.source.text), use.span)
