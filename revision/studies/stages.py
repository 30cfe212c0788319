"""Taking a study from draft to closed."""

import secrets
import uuid
from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from revision.accounts.models import User
from revision.api import ConflictError
from revision.checks import intake
from revision.jobs import lifecycle
from revision.jobs.faults import Problem
from revision.studies import enrolment, progress
from revision.studies.design import drafts, snapshots
from revision.studies.models import Condition, Guest, Output, Study
from translation.errors import UserError

PREVIEWED = 4


@transaction.atomic
def launch(study: Study) -> None:
    """Freeze the design. A worker then prepares the sentences, and the study opens."""
    study.lock()
    drafts.require_draft(study)
    drafts.require_sound(study)
    _require_material(study)
    study.completion_code = study.completion_code or secrets.token_hex(4).upper()
    study.rater_completion_code = study.rater_completion_code or secrets.token_hex(4).upper()
    study.launched_at = timezone.now()
    study.frozen = snapshots.snapshot(study)
    snapshots.adopt_instruments(study)
    study.save()
    lifecycle.start(study, stage=Study.Stage.PREPARING)


@transaction.atomic
def unlaunch(study: Study) -> None:
    """Make it a draft again. Only while it is being prepared, when nobody has seen it."""
    _require_stage(study, Study.Stage.PREPARING)
    if study.participants.exclude(consented_at=None).exists():
        raise ConflictError(_("That cannot be done at this stage of the study."))
    lifecycle.abandon(
        study, stage=Study.Stage.DRAFT, frozen=None, drift="", launched_at=None, instruments={}, amendments=[]
    )
    _forget_results(study)
    study.refresh_from_db()


@transaction.atomic
def start_grading(study: Study) -> None:
    """End the revising, and deal the cards. It is one step, since raters must get all outputs in one shuffle."""
    _require_stage(study, Study.Stage.REVISING)
    if not study.participants.filter(state=Guest.State.FINISHED).exists():
        raise ConflictError(_("No participant has finished yet."))
    study.participants.filter(state=Guest.State.WORKING).update(state=Guest.State.DROPPED, is_cut_short=True)
    lifecycle.start(study, stage=Study.Stage.DEALING)


@transaction.atomic
def close(study: Study) -> None:
    """End the grading. Links then serve only to see a completion code, and to withdraw."""
    _require_stage(study, Study.Stage.GRADING)
    study.stage = Study.Stage.CLOSED
    study.save()


@transaction.atomic
def reopen(study: Study) -> None:
    """Go on with the grading."""
    _require_stage(study, Study.Stage.CLOSED)
    study.stage = Study.Stage.GRADING
    study.save()


def retry(study: Study) -> None:
    """Go on after a fault, or once what had changed has been put back."""
    study.row.update(drift="")
    lifecycle.resume(study)


@transaction.atomic
def accept_changes(study: Study) -> None:
    """Go on with the engine and the measure that are installed now. The study's record notes the change.

    Every sentence and answer is translated again, so that raters never compare the work of two engines.
    """
    study.lock()
    if not (_needs_instruments(study) and (drift := snapshots.drift(study))):
        raise ConflictError(_("That cannot be done at this stage of the study."))
    signatures, answers = snapshots.adopt_instruments(study), progress.of(study)["answers"]
    study.amendments.append(
        {"at": timezone.now().isoformat(), "change": drift, "answers_before": answers, "signatures": signatures}
    )
    _forget_results(study)
    study.save()
    lifecycle.start(study, stage=Study.Stage.PREPARING if study.stage == Study.Stage.REVISING else study.stage)


def replace_links(study: Study) -> None:
    """Make new open links, and stop the old ones. Those who have joined keep their own."""
    study.row.update(key=uuid.uuid4())


STEPS: dict[str, Callable[[Study], None]] = {
    step.__name__.replace("_", "-"): step
    for step in (launch, unlaunch, start_grading, close, reopen, retry, accept_changes, replace_links)
}


@transaction.atomic
def preview(study: Study, user: User, condition: str = "", *, as_rater: bool = False) -> Guest:
    """Make a small copy, which no result includes, and return a guest of it. It lasts until the next preview."""
    _require_material(study)
    for earlier in study.previews.all():
        earlier.scope.delete()
    conditions = [condition] if condition in study.conditions else study.conditions
    design: dict[str, Any] = {"conditions": conditions, "slots": len(conditions) or 1}
    if skips_revising := as_rater and study.is_revision:
        design = {"conditions": [Condition.UNAIDED], "slots": 0}
    items = [*study.practice, *study.sentences[:PREVIEWED]]
    twin = drafts.copy(study, user, items, preview_of=study, raters_an_item=1, **design)
    twin.row.update(completion_code="PREVIEW", rater_completion_code="PREVIEW")
    if skips_revising:
        # One sentence stands in for a revision of another, so that the question on meaning is shown too.
        first, *others = twin.sentences
        for other in others[:1]:
            twin.outputs.create(item=first, version=Output.Version.REVISED, text=other.text)
    launch(twin)
    return enrolment.invite(twin, "participant" if twin.has_participants else "rater")[0]


def problem_of(study: Study) -> Problem | None:
    problem = lifecycle.problem_of(study)
    # Answers that are already translated can be graded, whatever has become of the engine.
    is_waiting = problem or study.stage == Study.Stage.REVISING
    if is_waiting and _needs_instruments(study) and (drift := snapshots.drift(study)):
        return snapshots.Changed("changed", drift)
    return problem


def _needs_instruments(study: Study) -> bool:
    """Tell whether anything may still be translated. Nothing is, once the first card has been dealt."""
    is_early = study.stage in (Study.Stage.PREPARING, Study.Stage.REVISING, Study.Stage.DEALING)
    return is_early and not study.cards.exists()


def _forget_results(study: Study) -> None:
    study.items.update(analysis=None, suggestions=[])
    study.outputs.update(is_scored=False, meaning_score=None, c_measure=None)


def _require_material(study: Study) -> None:
    least = len(study.conditions) if study.is_revision and study.is_within else 1
    if study.sentences.count() < least:
        raise UserError(_("Add sentences first: at least one for each condition that a participant meets."))
    if not study.is_revision:
        return
    seen, protector = set(), study.setup.protector
    for text in study.items.values_list("text", flat=True):
        intake.require_short(text, protector, _("This sentence"))
        if not intake.can_check(text, study.source, protector):
            raise UserError(_("“%(text)s” is not in the source language.") % {"text": text[:40]})
        if text in seen:
            raise UserError(_("“%(text)s” is a practice sentence too, and would be seen twice.") % {"text": text[:40]})
        seen.add(text)


def _require_stage(study: Study, stage: str) -> None:
    study.lock()
    if study.stage != stage:
        raise ConflictError(_("That cannot be done at this stage of the study."))
