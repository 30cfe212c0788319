"""How far the verdicts can be trusted, for one set of languages and settings."""

from typing import TypedDict

from django.conf import settings

from detection.measures.registry import MEASURES
from detection.verdicts import VERDICTS
from revision.checks.setup import Setup


class VerdictRecord(TypedDict):
    verdict: str
    sentences: int  # labelled translations that got this verdict
    wrong: int  # how many of those were wrong


class ReliabilityReport(TypedDict):
    knows_less: bool  # these languages get a fallback in place of the measure's own models
    measured: list[VerdictRecord]  # empty if nothing was measured for these languages, this measure and threshold


def reliability_of(setup: Setup) -> ReliabilityReport:
    measure = MEASURES[setup.measure]
    is_as_tested = setup.threshold == settings.ORIKAESHI_THRESHOLD
    found = (measure.reliability(setup.source, setup.target) if is_as_tested else None) or {}
    return ReliabilityReport(
        knows_less=measure.knows_less(setup.source, setup.target),
        measured=[
            VerdictRecord(verdict=verdict, sentences=found[verdict].sentences, wrong=found[verdict].wrong)
            for verdict in VERDICTS
            if verdict in found
        ],
    )
