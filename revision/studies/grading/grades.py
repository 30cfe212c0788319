"""What a rater does with a card. They grade it first, and only then learn whether a revision lay behind it."""

import hashlib
import re
from collections.abc import Collection, Mapping

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from revision.api import ConflictError
from revision.studies import pace
from revision.studies.models import Card, Grade, Guest, Judgement, Rater, Study
from revision.studies.models.design import ACCEPTABLE_FROM
from translation.errors import UserError
from translation.markup.errors import MarkupError
from translation.markup.fragments import TAG


def markable_errors(has_reference: bool) -> list[MarkupError]:
    return [each for each in MarkupError if has_reference or each != MarkupError.REFERENCE_ONLY]


def errors_to_mark(card: Card) -> list[MarkupError]:
    has_tags = any(re.search(TAG, text) for text in (card.item.text, card.item.reference, card.translation))
    return markable_errors(bool(card.item.reference)) if has_tags else []


def revisions_behind(card: Card) -> dict[str, str]:
    """Return each different revision that gave this translation, by a key that says nothing of its author."""
    texts = card.outputs.exclude(text=card.item.text).values_list("text", flat=True)
    return dict(sorted((_key(text), text) for text in texts))


@transaction.atomic
def grade(rater: Rater, grade_id: int, value: int, markup_errors: Collection[str] = ()) -> None:
    """Save a rater's grade. It is final, so a second click changes nothing."""
    held = _held(rater, grade_id)
    if held.value is not None:
        return
    if value not in rater.study.grade_names:
        raise UserError(_("Choose a grade."))
    pace.require_seen(rater.study, held.handed_at)
    held.value, held.handed_at = value, timezone.now()  # the question on meaning is handed over now
    asked = errors_to_mark(held.card)
    held.markup_errors = [each for each in asked if each in markup_errors] if asked else None
    held.save()
    if not revisions_behind(held.card):
        _finish(rater, held, {})


@transaction.atomic
def judge_meaning(rater: Rater, grade_id: int, kept: Mapping[str, bool]) -> None:
    """Save whether each revision kept the meaning. `kept` has the keys that `revisions_behind` gives."""
    held = _held(rater, grade_id)
    if held.finished_at:
        return
    asked = revisions_behind(held.card)
    if held.value is None or asked.keys() - kept.keys():
        raise UserError(_("Please answer for each revision."))
    pace.require_seen(rater.study, held.handed_at)
    _finish(rater, held, {text: kept[key] for key, text in asked.items()})


@transaction.atomic
def ask_for_more(rater: Rater) -> None:
    """Let a rater who has finished go on. Cards come back when another rater is excluded, withdraws or walks away."""
    rater.lock()
    if rater.state == Guest.State.FINISHED and rater.study.stage == Study.Stage.GRADING:
        rater.note(state=Guest.State.WORKING)


def _held(rater: Rater, grade_id: int) -> Grade:
    rater.study.lock()
    rater.lock()
    held = rater.grades.filter(pk=grade_id).select_related("card__item").first()
    if not held or (not held.finished_at and rater.study.stage != Study.Stage.GRADING):
        raise ConflictError(_("That translation is no longer yours to grade."))
    return held


def _finish(rater: Rater, held: Grade, kept: Mapping[str, bool]) -> None:
    assert held.value is not None
    held.finished_at = timezone.now()
    held.save()
    card = held.card
    Judgement.objects.bulk_create(
        Judgement(
            grade=held,
            output_id=output,
            kept_meaning=kept.get(text),
            is_acceptable=Judgement.accepts(held.value, kept.get(text)),
        )
        for output, text in card.outputs.values_list("pk", "text")
    )
    if not card.attention:
        return
    if held.value == card.expected if card.attention == Card.Check.INSTRUCTED else held.value < ACCEPTABLE_FROM:
        rater.note(checks_passed=rater.checks_passed + 1)
    else:
        rater.note(checks_failed=rater.checks_failed + 1)
        if rater.checks_failed > rater.study.failures_allowed:
            rater.note(state=Guest.State.EXCLUDED, finished_at=held.finished_at, excluded_at=held.finished_at)


def _key(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
