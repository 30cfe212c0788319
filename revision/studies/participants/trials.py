"""What a participant does. Each step names its trial, so a second click or a second tab cannot answer the next one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from rapidfuzz.distance import Levenshtein

from revision.api import ConflictError
from revision.checks import intake
from revision.jobs import lifecycle
from revision.studies import pace
from revision.studies.design.drafts import one_line
from revision.studies.models import Attempt, Condition, Guest, Output, Participant, Study, Trial
from translation.errors import UserError

GROWTH, SPARE_CHARACTERS = 3, 60  # how much longer a revision may be, which bounds what a stranger can have translated
MOST_EDITS, LONGEST_ANSWER = 100_000, 1000


@dataclass(frozen=True)
class Work:
    """The text box, with the totals that the browser has counted for this trial."""

    text: str
    active_seconds: float | None = None
    edits: int | None = None
    base: str = ""  # the draft as the page last knew it to be saved
    tab: str = ""  # names the open page; one with no name is taken to be up to date


class NewerDraftError(ConflictError):
    """The draft was changed in another tab or on another device, and the page has not seen that."""


@transaction.atomic
def begin(participant: Participant) -> None:
    participant.lock()
    if not participant.has_read_instructions:
        pace.require_seen(participant.study, participant.consented_at)
        participant.note(has_read_instructions=True)


def current_trial(participant: Participant) -> Trial | None:
    return participant.trials.filter(answered_at=None).select_related("item").first()


@transaction.atomic
def show(participant: Participant) -> Trial | None:
    """Return the trial that a participant is at, and start its clock."""
    participant.lock()
    participant.note()
    trial = current_trial(participant)
    if trial and not trial.shown_at:
        trial.shown_at, trial.text = timezone.now(), trial.item.text
        trial.save()
    return trial


@transaction.atomic
def save(participant: Participant, position: int, work: Work) -> Trial:
    """Keep a draft, so that a closed tab loses nothing."""
    participant.lock()
    trial = current_trial(participant)
    if participant.state != Guest.State.WORKING or not trial or trial.position != position or not trial.shown_at:
        raise ConflictError(_("That sentence is no longer open, so this was not saved."))
    participant.note()
    if (text := _kept(work.text)) != trial.text:
        if work.tab and work.tab != trial.tab and _kept(work.base) != trial.text:
            raise NewerDraftError(_("Your wording was changed in another tab or on another device. Look at it first."))
        trial.text, trial.tab = text, work.tab
    if work.active_seconds is not None:
        elapsed = (timezone.now() - trial.shown_at).total_seconds()
        trial.active_seconds = max(trial.active_seconds or 0, round(min(work.active_seconds, elapsed), 1))
    if work.edits is not None:
        trial.edits = max(trial.edits or 0, min(work.edits, MOST_EDITS))
    trial.save()
    return trial


@transaction.atomic
def check(participant: Participant, position: int, work: Work) -> None:
    """Have the participant's wording checked. One that was checked before costs nothing again."""
    trial = save(participant, position, work)
    if trial.condition == Condition.UNAIDED:
        raise UserError(_("This sentence is to be revised without help."))
    _require_sentence(trial)
    _refund(trial)
    if earlier := trial.attempts.filter(text=trial.text).first():
        lifecycle.resume(earlier)
    elif trial.text != trial.item.text and not _attempt(trial):
        raise UserError(_("You have used all your checks for this sentence. You can still edit it and go on."))


def checks_left(trial: Trial) -> int:
    return trial.participant.study.most_attempts - trial.attempt_count + _fruitless(trial).count()


@transaction.atomic
def take(participant: Participant, position: int, work: Work, suggestion: str) -> None:
    """Put a rewrite that they were offered into the text box, and check it if they have a check left."""
    trial = save(participant, position, work)
    if suggestion not in trial.suggestion_log:
        raise UserError(_("That rewrite was not offered."))
    trial.suggestion_log[suggestion]["is_taken"] = True
    trial.suggestions_taken = sum(each["is_taken"] for each in trial.suggestion_log.values())
    trial.text, trial.tab = suggestion, work.tab
    trial.save()
    _refund(trial)
    if trial.text != trial.item.text and not trial.attempts.filter(text=trial.text).exists():
        _attempt(trial)


@transaction.atomic
def note_seen(trial: Trial, origins: dict[str, str]) -> None:
    """Note the rewrites that a participant is being shown. `origins` gives each one's origin by its text."""
    if origins.keys() - trial.suggestion_log.keys():
        trial.participant.lock()
        trial.refresh_from_db(fields=["suggestion_log"])
        fresh = {text: {"origin": origin, "is_taken": False} for text, origin in origins.items()}
        trial.suggestion_log = fresh | trial.suggestion_log
        trial.suggestions_seen = len(trial.suggestion_log)
        trial.save(update_fields=["suggestion_log", "suggestions_seen"])


@transaction.atomic
def answer(participant: Participant, position: int, work: Work) -> None:
    participant.lock()
    if participant.trials.filter(position=position, text=one_line(work.text)).exclude(answered_at=None).exists():
        return  # a second click
    trial = save(participant, position, work)
    _require_sentence(trial)
    if trial.text == trial.item.text:
        pace.require_seen(participant.study, trial.shown_at)
    _refund(trial)
    trial.answered_at, trial.edit_distance = timezone.now(), Levenshtein.distance(trial.item.text, trial.text)
    trial.save()
    if not trial.item.is_practice:
        _keep_output(trial)
    if not current_trial(participant):
        participant.note(state=Guest.State.FINISHED, finished_at=timezone.now())
    transaction.on_commit(lambda: _have_translated(participant.study), robust=True)


@transaction.atomic
def answer_questions(participant: Participant, answers: Sequence[str]) -> None:
    participant.lock()
    if participant.state == Guest.State.FINISHED and participant.answers is None:
        if not any(answers):
            pace.require_seen(participant.study, participant.finished_at)
        participant.note(answers=list(answers))


def _kept(text: str) -> str:
    return one_line(text[: intake.MAX_TRANSLATION])


def _keep_output(trial: Trial) -> None:
    """Keep an answer for grading.

    A sentence that was left alone has the original's translation, even if a service would now give another.
    """
    same = trial.item.outputs.filter(version=Output.Version.ORIGINAL, text=trial.text)
    known: Mapping[str, Any] = same.values("translation", "meaning_score", "c_measure", "is_scored").first() or {}
    Output.objects.create(
        study_id=trial.item.study_id,
        item=trial.item,
        version=Output.Version.REVISED,
        text=trial.text,
        trial=trial,
        **known,
    )


def _have_translated(study: Study) -> None:
    if study.row.filter(stage=Study.Stage.REVISING).exclude(state__in=Study.ACTIVE).exists():
        lifecycle.start(study)


def _fruitless(trial: Trial) -> QuerySet[Attempt]:
    return trial.attempts.filter(state=Attempt.State.FAILED, analysis__isnull=True)


def _refund(trial: Trial) -> None:
    """Forget the checks that failed before they showed anything, as when a service is down."""
    if count := _fruitless(trial).delete()[0]:
        trial.attempt_count -= count
        trial.save(update_fields=["attempt_count"])


def _attempt(trial: Trial) -> bool:
    if trial.attempt_count >= trial.participant.study.most_attempts:
        return False
    trial.attempt_count += 1
    trial.save(update_fields=["attempt_count"])
    lifecycle.start(Attempt.objects.create(trial=trial, text=trial.text))
    return True


def _require_sentence(trial: Trial) -> None:
    setup = trial.participant.study.setup
    if not trial.text:
        raise UserError(_("A sentence cannot be empty."))
    if len(trial.text) > (longest := GROWTH * len(trial.item.text) + SPARE_CHARACTERS):
        raise UserError(_("Please keep it within %(limit)s characters.") % {"limit": longest})
    intake.require_short(trial.text, setup.protector, _("This sentence"))
    if not intake.can_check(trial.text, setup.source, setup.protector):
        raise UserError(_("Please write in the language of the original sentence."))
