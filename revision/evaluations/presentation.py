"""An evaluation's figures, laid out for its page."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from revision.evaluations.models import ErrorType, ScoredSegment
from translation.markup.fragments import parse
from translation.markup.zones import zones
from translation.metrics.results import FEWEST_FOR_P, LONG, LOWER_IS_BETTER, SIGNIFICANT, Evaluation, Figure, Figures

SIDES = {"source": _("Source"), "reference": _("Reference")}
READINGS = {
    "complete": _("Complete tokenisation"),
    "partial": _("Partial tokenisation"),
    "no markup": _("Without markup"),
}


class ShownFigure(NamedTuple):
    score: float
    p_value: float | None
    is_best: bool
    verdict: str  # `better` or `worse` if it differs significantly from the baseline


class ShownCount(NamedTuple):
    error: str
    segments: int
    percent: float


def tables(evaluation: Evaluation) -> dict[str, Any]:
    scores = [(_("With markup"), evaluation["with_markup"]), (_("Without markup"), evaluation["without_markup"])]
    tagged = evaluation["tagged_segments"]
    return {
        "scores": [(title, list(next(iter(each.values()))), _rows(each)) for title, each in scores if each],
        "error_types": ErrorType.labels,
        "errors": [
            (system, [ShownCount(kind, len(found[kind]), 100 * len(found[kind]) / tagged) for kind in ErrorType.values])
            for system, found in evaluation["errors"].items()
            if tagged
        ],
        "lengths": [
            (SIDES[side], READINGS[reading], each)
            for side, statistics in evaluation["corpus"].items()
            for reading, each in statistics.items()
            if tagged or reading == "no markup"
        ],
        "long": LONG,
        "fewest": FEWEST_FOR_P,
    }


def texts(segment: ScoredSegment, system: int, language: str) -> list[tuple[Any, str, list[tuple[str, bool]]]]:
    """Return a segment's three texts, each with its label and language, as runs that are markup or not.

    The source's language is not known.
    """
    return [
        (SIDES["source"], "", _runs(segment.source)),
        (_("Translation"), language, _runs(segment.translations[system])),
        (SIDES["reference"], language, _runs(segment.reference)),
    ]


def _runs(fragment: str) -> list[tuple[str, bool]]:
    """Split a fragment into text and markup. Broken markup stays in the text, where it shows."""
    segment = parse(fragment)
    runs = [(zone, False) for zone in zones(segment)]
    for place, tag in enumerate(segment.tags):
        runs.insert(2 * place + 1, (tag.markup, True))
    return runs


def _rows(figures: Figures) -> list[tuple[str, list[ShownFigure]]]:
    return [
        (
            system,
            [_shown(figure, metric, [each[metric] for each in figures.values()]) for metric, figure in own.items()],
        )
        for system, own in figures.items()
    ]


def _shown(figure: Figure, metric: str, column: list[Figure]) -> ShownFigure:
    sign = -1 if metric in LOWER_IS_BETTER else 1
    merit, merits = sign * figure["score"], [sign * each["score"] for each in column]
    differs = figure["p_value"] is not None and figure["p_value"] < SIGNIFICANT
    verdict = ("better" if merit > merits[0] else "worse") if differs else ""
    return ShownFigure(figure["score"], figure["p_value"], min(merits) < merit == max(merits), verdict)
