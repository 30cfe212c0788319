"""A study's places for participants. Each is a row of the Latin square, and comes with its sentences."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from revision.api import ConflictError
from revision.studies.design.assignment import schedule
from revision.studies.models import Guest, Participant, Study, Trial
from revision.studies.models.guests import HOLDS_SLOT


def has_room(study: Study) -> bool:
    return study.participants.filter(HOLDS_SLOT).count() < study.slots or _idle(study).exists()


def find_free(study: Study) -> int:
    """Find the lowest free slot, so that squares fill one by one. A dropout's is taken only when no other is free."""
    taken = set(study.participants.filter(HOLDS_SLOT).values_list("slot", flat=True))
    if (slot := next((slot for slot in range(study.slots) if slot not in taken), None)) is not None:
        return slot
    idle = _idle(study)
    for key, slot in idle.order_by("seen_at").values_list("pk", "slot"):
        if slot is not None and idle.filter(pk=key).update(state=Guest.State.DROPPED):
            return slot
    raise full()


def assign(participant: Participant) -> None:
    study = participant.study
    assert participant.slot is not None
    keys = list(study.sentences.values_list("pk", flat=True))
    real = schedule(keys, study.conditions, participant.slot, is_within=study.is_within, seed=study.seed)
    # Practice shows only what they will meet, starting with what takes most learning.
    theirs = [condition for condition in reversed(study.conditions) if condition in dict(real).values()]
    practice = [(key, theirs[n % len(theirs)]) for n, key in enumerate(study.practice.values_list("pk", flat=True))]
    Trial.objects.bulk_create(
        Trial(participant=participant, item_id=key, condition=condition, position=position)
        for position, (key, condition) in enumerate([*practice, *real], start=1)
    )


def drop(participant: Participant) -> None:
    """Free their slot. Their answers are kept, but not graded."""
    if not Participant.objects.filter(pk=participant.pk, state=Guest.State.WORKING).update(state=Guest.State.DROPPED):
        raise ConflictError(_("Only a participant who is working can drop out."))
    participant.refresh_from_db()


def full() -> ConflictError:
    return ConflictError(_("This study is full. Thank you for your interest."))


def _idle(study: Study) -> QuerySet[Participant]:
    too_long = timezone.now() - timedelta(minutes=study.idle_minutes)
    return study.participants.filter(state=Guest.State.WORKING, seen_at__lt=too_long)
