"""Named checks, for the small changes that the models miss. Each speaks only when it is fairly sure."""

import math

from detection.measures.meaning.checks.dates import changed_dates
from detection.measures.meaning.checks.english import (
    changed_english_names,
    changed_english_negation,
    copied_words,
    mirrored_numbers,
)
from detection.measures.meaning.checks.frequency import changed_frequency
from detection.measures.meaning.checks.idioms import lost_idioms
from detection.measures.meaning.checks.modality import changed_modality
from detection.measures.meaning.checks.names import changed_literals, changed_names
from detection.measures.meaning.checks.negation import changed_negation
from detection.measures.meaning.checks.negative_words import changed_negative_words
from detection.measures.meaning.checks.numbers import changed_numbers, lost_figures
from detection.measures.meaning.checks.opposites import opposites
from detection.measures.meaning.checks.roles import swapped_roles
from detection.measures.meaning.checks.subjects import invented_subjects, swapped_actors, swapped_speakers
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
    changed_negative_words,
    changed_frequency,
    invented_subjects,
    swapped_speakers,
    swapped_actors,
    swapped_roles,
    opposites,
    changed_modality,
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
    changed_negative_words,
    changed_frequency,
    opposites,
    lost_idioms,
)
CHECKS = {"ja": JAPANESE_CHECKS, "en": ENGLISH_CHECKS}
OTHER_CHECKS = (lost_figures, changed_literals, nothing_back)
# What is left of a score once a check has spoken. The first fails a sentence, and the second keeps it from passing.
CERTAIN, PROBABLE = 0.2, 0.45
FALLIBLE_CHECKS = (
    changed_negative_words,
    changed_names,
    changed_english_names,
    invented_subjects,
    lost_idioms,
    repetitions,
)


def findings_and_doubt(comparison: Comparison) -> tuple[list[Finding], float]:
    """Return what the checks found, and the factor by which that lowers the score."""
    checks = CHECKS.get(comparison.source.language, OTHER_CHECKS)
    found = {check: list(check(comparison)) for check in checks}
    doubt = math.prod(PROBABLE if check in FALLIBLE_CHECKS else CERTAIN for check in checks if found[check])
    return [finding for findings in found.values() for finding in findings], doubt


def named_findings(comparison: Comparison) -> list[Finding]:
    return findings_and_doubt(comparison)[0]
