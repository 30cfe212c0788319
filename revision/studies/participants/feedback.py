"""What a participant is shown of a wording. What their condition hides never reaches a template."""

from typing import Any

from revision.checks.open_choices import ShownAssumption, ShownQuestion
from revision.checks.shown_analysis import ShownAnalysis
from revision.jobs import lifecycle
from revision.studies.models import Attempt, Condition, Trial
from revision.studies.participants import trials

MOST_OFFERS = 8


def of(trial: Trial, attempt_id: int | None = None) -> dict[str, Any]:
    """Gather the feedback on that attempt, else on the draft if it was checked, else on the last wording checked."""
    study, condition = trial.participant.study, Condition(trial.condition)
    if condition == Condition.UNAIDED:
        return {}
    attempt = _attempt(trial, attempt_id)
    has_problem = bool(attempt and lifecycle.problem_of(attempt))  # its words could name the engine or a language
    found = attempt or trial.item
    shown: dict[str, Any] = {
        "text": found.text,
        "attempt": attempt and attempt.pk,
        "is_pending": bool(attempt and attempt.is_active),
        "has_problem": has_problem,
        "checks_left": trials.checks_left(trial),
        "source": study.source,
        "target": study.target if study.shows_target else "",
    }
    if not (analysis := found.analysis):
        return shown
    if not condition.includes(Condition.UNDERLINES):
        translation = analysis["translation"] if study.shows_target else ""
        return shown | {"back_translation": analysis["back_translation"], "translation": translation}
    shown["sentence"] = sentence = ShownAnalysis.alone(
        analysis, study.setup, shows_target=study.shows_target, asks=study.asks_questions
    )
    choices: list[ShownQuestion | ShownAssumption] = [*sentence.questions, *sentence.assumptions]
    trials.note_seen(trial, {reading.text: reading.origin for each in choices for reading in each.readings})
    if condition.includes(Condition.REWRITES) and analysis["flagged"] and not (shown["is_pending"] or has_problem):
        offered = found.suggestions[:MOST_OFFERS]
        trials.note_seen(trial, {each["text"]: each["origin"] for each in offered})
        shown |= {"has_rewrites": True, "offers": list(map(sentence.offer, offered))}
    return shown


def _attempt(trial: Trial, attempt_id: int | None) -> Attempt | None:
    if attempt_id:
        return trial.attempts.filter(pk=attempt_id).first()
    if trial.text == trial.item.text:
        return None
    return trial.attempts.filter(text=trial.text).first() or trial.attempts.last()
