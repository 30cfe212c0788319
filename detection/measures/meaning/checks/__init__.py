"""Named checks, for the small changes that similarity misses. Each speaks only when it is fairly sure."""

from detection.measures.meaning.checks.dates import changed_dates
from detection.measures.meaning.checks.idioms import lost_idioms
from detection.measures.meaning.checks.names import changed_literals, changed_names
from detection.measures.meaning.checks.negation import changed_negation
from detection.measures.meaning.checks.numbers import changed_numbers
from detection.measures.meaning.checks.subjects import invented_subjects, swapped_speakers
from detection.measures.meaning.checks.surface import leftovers, repetitions
from detection.measures.meaning.comparison import Comparison
from detection.measures.reasons import Finding

CHECKS = (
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


def named_findings(comparison: Comparison) -> list[Finding]:
    return [finding for check in CHECKS for finding in check(comparison)]
