"""Which words to blame when a translation fails."""

from collections.abc import Sequence
from itertools import compress

from detection.measures.meaning.comparison import Comparison, within
from detection.measures.meaning.signals import Signals
from detection.measures.meaning.weights import Risks
from detection.measures.reasons import Code, Finding
from translation.text.spans import Span, merged

LIKELY = 0.5
SUSPECT = 0.35  # enough, once the sentence is known to fail
NEARLY_THE_WORST = 0.8


def blame(comparison: Comparison, signals: Signals, risks: Risks, named: Sequence[Finding]) -> list[Finding]:
    """Never nothing: the named findings and the words likely lost or, without either, the best guess."""
    source, translation = comparison.source, comparison.translation
    most_lost, most_added = risks.lost.max(initial=0), risks.added.max(initial=0)
    if not named and most_lost < LIKELY < most_added:
        token = translation.content[risks.added.argmax()]
        return [Finding("addition", token.text, comparison.anchor(token.span.start))]
    is_lost = risks.lost >= LIKELY
    if not named:
        is_lost |= risks.lost >= min(NEARLY_THE_WORST * most_lost, SUSPECT)
        # The word table knows a term's parts, and so misses a term that is garbled as a whole.
        is_lost |= signals.words.get("far noun", 0) * (risks.lost > 0) >= SUSPECT
    lost = merged(compress(source.spans, is_lost))
    # With nothing in its place, a word was dropped rather than misread.
    code: Code = "omission" if risks.added.sum() < risks.lost.sum() / 3 else "drift"
    unnamed = compress(lost, ~within(lost, [finding.span for finding in named]).any(1))
    findings = [*named, *(Finding(code, span.of(source.text), span) for span in unnamed)]
    return findings or [Finding("drift", "", Span(0, len(source.text)))]
