"""Which words to blame when a translation does not pass."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from detection.differences import with_suffixes
from detection.measures.meaning.comparison import Comparison, within
from detection.measures.meaning.evidence import Column, Evidence
from detection.measures.reasons import Finding
from translation.text.any_words import LIGHT
from translation.text.spans import Span
from translation.text.words import Lexeme

SUSPECT = 0.2  # underlines agree best with labelled faults when every word this likely gets one
LIKELY = 0.5  # needed beside a named finding, which already explains the verdict
NEAR_THE_WORST = 0.55  # in a very bad sentence every word is likely, and only the worst are worth showing
MOST_SUSPECTS = 8  # more words would leave a writer nowhere to start
SLIGHT = 0.3  # what is left of the risk of a word such as こと, which gives a writer little to act on
WIDEST_GAP = 2  # characters, such as a particle, between two words that are blamed as one
_SHORT_KANA = re.compile("[ぁ-ゖ]{1,2}|できる")


def blame(comparison: Comparison, evidence: Evidence, risks: Column, named: Sequence[Finding]) -> list[Finding]:
    """Return the named findings and the words likely at fault or, without either, the best guess. It is never empty."""
    source = comparison.source
    risks = risks * [SLIGHT if _is_slight(word.lexeme) else 1 for word in source.content]
    risks[comparison.are_settled(source.spans)] = 0
    risks[within(source.spans, [finding.span for finding in named]).any(1)] = 0
    worst = float(risks.max(initial=0))
    if evidence.added and not named and not (evidence.words["not back"] * (risks >= SUSPECT)).any():
        word = evidence.added.of(comparison.translation.text)
        return [Finding("addition", word, comparison.anchor(evidence.added.start))]
    least = LIKELY if named else min(max(SUSPECT, NEAR_THE_WORST * worst), worst)
    suspects = sorted(number for number in np.argsort(-risks)[:MOST_SUSPECTS].tolist() if risks[number] >= least > 0)
    findings = list(named)
    # With little that is new in their place, words were dropped rather than misread.
    is_shortened = evidence.sentence["new words back"] < evidence.sentence["words not back"] / 2
    for run in _runs(suspects, source.spans, source.text):
        span = with_suffixes(Span(source.spans[run[0]].start, source.spans[run[-1]].end), source.words)
        is_dropped = is_shortened and evidence.words["not back"][run].any() and not comparison.links[run].any(1).all()
        findings.append(Finding("omission" if is_dropped else "drift", span.of(source.text), span))
    return findings or [Finding("drift", "", Span(0, len(source.text)))]


def _runs(numbers: Sequence[int], spans: Sequence[Span], text: str) -> Iterator[list[int]]:
    """Group the words that follow one another with no punctuation between them."""
    run: list[int] = []
    for number in numbers:
        gap = text[spans[run[-1]].end : spans[number].start].strip() if run else ""
        if run and (number > run[-1] + 1 or len(gap) > WIDEST_GAP or (gap and not gap.isalnum())):
            yield run
            run = []
        run.append(number)
    if run:
        yield run


def _is_slight(lexeme: Lexeme) -> bool:
    return lexeme.subpos == LIGHT or lexeme.pos == "接頭辞" or bool(_SHORT_KANA.fullmatch(lexeme.base))
