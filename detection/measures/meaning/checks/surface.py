"""Faults that show in the translation itself: Japanese left in it, and an engine caught in a loop."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from detection.measures.meaning.comparison import Comparison
from detection.measures.meaning.vocabulary import tokens
from detection.measures.reasons import Finding
from translation.text.scripts import KANA, KANJI, holds_japanese
from translation.text.spans import Span

_JAPANESE_RUN = re.compile(f"[{KANA}{KANJI}][{KANA}{KANJI}ー]*")
REPEATED_WORDS = 4


def leftovers(comparison: Comparison) -> Iterator[Finding]:
    for run in _JAPANESE_RUN.finditer(comparison.translation.prose):
        if holds_japanese(run[0], comparison.target):
            start = comparison.source.prose.find(run[0])
            span = Span(start, start + len(run[0])) if start >= 0 else comparison.anchor(run.start())
            yield Finding("untranslated", run[0], span)


def repetitions(comparison: Comparison) -> Iterator[Finding]:
    """Find a run of words said twice, unless the source says something twice too."""
    if _first_repeat([word.lexeme.lemma for word in comparison.source.content], 2) is not None:
        return
    translation = comparison.translation
    all_words = tokens(translation.prose)
    if (first := _first_repeat([token.text.casefold() for token in all_words], REPEATED_WORDS)) is not None:
        run = Span(all_words[first].span.start, all_words[first + REPEATED_WORDS - 1].span.end)
        # "I would like to" may well come twice. A word that the source has only once should not.
        for span, token, column in zip(translation.spans, translation.content, comparison.links.T, strict=True):
            if run.start <= span.start < run.end and len(token.stem) > 3 and column.sum() == 1:
                yield Finding("repetition", run.of(translation.text), comparison.anchor(span.start))
                return


def _first_repeat(items: Sequence[str], length: int) -> int | None:
    grams = [tuple(items[start : start + length]) for start in range(len(items) - length + 1)]
    counts = Counter(grams)
    return next((start for start, gram in enumerate(grams) if counts[gram] > 1), None)
