"""Which words to blame when a translation fails."""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np

from detection.measures.meaning.comparison import Comparison, within
from detection.measures.meaning.signals import Signals
from detection.measures.meaning.weights import Risks
from detection.measures.reasons import Code, Finding
from translation.text.any_words import LIGHT
from translation.text.spans import Span, merged
from translation.text.words import Lexeme

LIKELY = 0.5
SUSPECT = 0.35  # enough, once the sentence is known to fail
NEARLY_THE_WORST = 0.8
POSSIBLY_ADDED = 0.2
_SHORT_KANA = re.compile("[ぁ-ゖ]{1,2}|できる")


def blame(comparison: Comparison, signals: Signals, risks: Risks, named: Sequence[Finding]) -> list[Finding]:
    """Never nothing: the named findings and the words likely lost or, without either, the best guess."""
    source, translation = comparison.source, comparison.translation
    most_added = risks.added.max(initial=0)
    if not named and risks.lost.max(initial=0) < LIKELY < most_added:
        token = translation.content[risks.added.argmax()]
        return [Finding("addition", token.text, comparison.anchor(token.span.start))]
    lost = _lost_words(comparison, signals, risks, is_explained=bool(named))
    # With nothing in its place, a word was dropped rather than misread.
    code: Code = "omission" if most_added < POSSIBLY_ADDED else "drift"
    overlaps = within(lost, [finding.span for finding in named])
    unnamed = [span for span, row in zip(lost, overlaps, strict=True) if not row.any()]
    findings = [*named, *(Finding(code, span.of(source.text), span) for span in unnamed)]
    return findings or [Finding("drift", "", Span(0, len(source.text)))]


def _lost_words(comparison: Comparison, signals: Signals, risks: Risks, is_explained: bool) -> list[Span]:
    lexemes = [word.lexeme for word in comparison.source.content]
    lost = risks.lost * np.array([not _is_slight(lexeme) for lexeme in lexemes], bool)
    is_lost = lost >= LIKELY
    if not is_explained:
        is_lost |= lost >= min(NEARLY_THE_WORST * lost.max(initial=0), SUSPECT)
        # The word table knows a term's parts, and so misses a term that is garbled as a whole.
        is_term = np.array([lexeme.subpos != "固有名詞" for lexeme in lexemes], bool) & (lost > 0)
        is_lost |= signals.words.get("far noun", 0) * is_term >= SUSPECT
    return merged(compress(comparison.source.spans, is_lost))


def _is_slight(lexeme: Lexeme) -> bool:
    """Pointing at こと or わけ gives a writer nothing to act on."""
    return lexeme.subpos == LIGHT or bool(_SHORT_KANA.fullmatch(lexeme.base))
