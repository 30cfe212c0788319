"""Imaginary studies, in which a translation is acceptable when a hidden normal quality passes a bar."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import NamedTuple

import numpy as np
from scipy import special

from revision.statistics.matrices import Floats, Indices


@dataclass(frozen=True)
class Variation:
    """Standard deviations of the hidden quality, where chance alone has 1. A slope is of a difference of conditions."""

    subject: float = 0.3
    sentence: float = 1.0
    subject_slope: float = 0.3
    sentence_slope: float = 0.3


class Layout(NamedTuple):
    """The subject, the sentence and the condition of each observation."""

    subjects: Indices
    sentences: Indices
    conditions: Indices

    def of_first_two(self) -> "Layout":
        return Layout(*(column[self.conditions < 2] for column in self))


def latin_square(subjects: int, sentences: int, conditions: int, within: bool) -> Layout:
    subject, sentence = np.divmod(np.arange(subjects * sentences), sentences)
    return Layout(subject, sentence, (subject + sentence * within) % conditions)


def outcomes(
    layout: Layout, rates: Sequence[float], variation: Variation, studies: int, random: np.random.Generator
) -> Floats:
    """Simulate a verdict of 1 or 0 for each observation and study.

    `rates` are each condition's true share, over all people and sentences.
    """
    subject, sentence, subject_slope, sentence_slope = astuple(variation)
    quality = random.standard_normal((len(layout.subjects), studies), dtype=np.float32)
    variance = 1.0
    for groups, spread, slope in (
        (layout.subjects, subject, subject_slope),
        (layout.sentences, sentence, sentence_slope),
    ):
        count = groups.max() + 1
        own = random.normal(0, spread, (count, 1, studies)) + random.normal(
            0, slope / 2**0.5, (count, len(rates), studies)
        )
        quality += own.astype(np.float32)[groups, layout.conditions]
        variance += spread**2 + slope**2 / 2
    bars = special.ndtri(rates) * variance**0.5
    return (quality < bars[layout.conditions, None]).astype(float)
