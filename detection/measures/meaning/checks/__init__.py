"""Named checks, for the small changes that similarity misses. Each speaks only when it is fairly sure."""

from detection.measures.meaning.checks.dates import changed_dates
from detection.measures.meaning.checks.english import (
    changed_english_names,
    changed_english_negation,
    copied_words,
    mirrored_numbers,
)
from detection.measures.meaning.checks.idioms import lost_idioms
from detection.measures.meaning.checks.names import changed_literals, changed_names
from detection.measures.meaning.checks.negation import changed_negation
from detection.measures.meaning.checks.numbers import changed_numbers, lost_figures
from detection.measures.meaning.checks.subjects import invented_subjects, swapped_speakers
from detection.measures.meaning.checks.surface import leftovers, repetitions
from detection.measures.meaning.checks.unrelated import nothing_back
from detection.measures.meaning.comparison import Comparison
from detection.measures.reasons import Finding

JAPANESE_CHECKS = (
    leftovers,
    changed_numbers,
    changed_dates,
    changed_names,
    changed_literals,
    changed_negation,
    invented_subjects,
    swapped_speakers,
    lost_idioms,
    repetitions,
)
ENGLISH_CHECKS = (
    copied_words,
    mirrored_numbers,
    lost_figures,
    changed_dates,
    changed_english_names,
    changed_literals,
    changed_english_negation,
    lost_idioms,
)
CHECKS = {"ja": JAPANESE_CHECKS, "en": ENGLISH_CHECKS}
OTHER_CHECKS = (lost_figures, changed_literals, nothing_back)


def named_findings(comparison: Comparison) -> list[Finding]:
    checks = CHECKS.get(comparison.source.language, OTHER_CHECKS)
    return [finding for check in checks for finding in check(comparison)]
