"""Which candidates get a round trip, and which are then shown, in what order."""

import math
from collections.abc import Sequence

from detection.rewrites.candidate import Candidate
from detection.rewrites.suggestion import Suggestion

MOST_SHOWN = 5
MOST_NAMES = 4
MOST_UNSCREENED = 12  # with no screen to go by, more must have the round trip
FOR_A_SECOND_EDIT = 0.03
HOPE = 0.15  # what a round trip may still add to the screen's estimate


def finalists(tried: Sequence[Candidate], *, is_screened: bool) -> list[Candidate]:
    """Choose the candidates that are worth a round trip. Of those with one translation, the smallest edit stays."""
    distinct: dict[str, Candidate] = {}
    for candidate in sorted(
        _sparing(tried) if is_screened else tried, key=lambda each: (-each.merit, len(each.edit.replacement))
    ):
        if candidate.is_changed:
            distinct.setdefault(candidate.translation, candidate)
    names = [each for each in distinct.values() if each.edit.origin == "name"]
    others = [each for each in distinct.values() if each not in names]
    if not is_screened:
        return names[:MOST_NAMES] + others[:MOST_UNSCREENED]
    hopeful = [each for each in others if each.gain + HOPE > each.least_benefit]
    return sorted(names, key=lambda each: each.edit.choice or 0)[:MOST_NAMES] + hopeful[:MOST_SHOWN]


def offered(checked: Sequence[Candidate]) -> list[Suggestion]:
    """A lost name comes first, since that fault is certain."""
    helpful = _sparing([each for each in checked if each.helps])
    names = sorted((each for each in helpful if each.edit.origin == "name"), key=lambda each: each.edit.span)
    others = sorted((each for each in helpful if each not in names), key=lambda each: -each.merit)
    return list(map(_suggestion, names + others[:MOST_SHOWN]))


def _sparing(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Leave out joined edits that do little better than one of their parts alone."""
    benefits = {each.edit: each.benefit for each in candidates if each.is_changed}
    return [
        each
        for each in candidates
        if all(benefits.get(part, -math.inf) + FOR_A_SECOND_EDIT < each.benefit for part in each.edit.parts)
    ]


def _suggestion(candidate: Candidate) -> Suggestion:
    edit, original = candidate.edit, candidate.original
    return Suggestion(
        text=candidate.text,
        translation=candidate.translation,
        back_translation=candidate.back_translation,
        c_measure=candidate.c_measure,
        score=candidate.score or 0.0,
        verdict=candidate.verdict,
        origin=edit.origin,
        start=edit.span.start,
        end=edit.span.end,
        replacement=edit.replacement,
        underlines=original.underlines_near(edit.span) or list(range(len(original.analysis["flagged"]))),
        is_choice=edit.choice is not None,
    )
