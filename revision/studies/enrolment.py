"""Inviting and admitting participants and raters, and their withdrawal."""

from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from revision.accounts.models import User
from revision.api import ConflictError
from revision.engines.models import Scope
from revision.erasure import empty_database_log
from revision.jobs import lifecycle
from revision.studies.design import snapshots
from revision.studies.grading import hands
from revision.studies.links import ROLES, Visitor, recruit_digest, role_of
from revision.studies.models import Guest, Participant, Rater, Study
from revision.studies.participants import slots
from translation.errors import UserError

MOST_AT_ONCE, MOST_RATERS = 500, 5000
# Without a limit, anyone with the open link could join and withdraw for ever, at the engine's expense.
ARRIVALS_A_SLOT, SPARE_ARRIVALS = 5, 20


@transaction.atomic
def invite(study: Study, role: str, count: int = 1, same_as: str = "") -> list[Guest]:
    """Make personal links.

    A rater may be the `same_as` a participant's pseudonym or a member's username, whose work they will not get.
    """
    study.lock()
    if role == "participant":
        is_timely = study.is_revision and study.stage in (Study.Stage.PREPARING, Study.Stage.REVISING)
    else:
        is_timely = study.stage not in (Study.Stage.DRAFT, Study.Stage.CLOSED)
    if not is_timely:
        raise ConflictError(_("That cannot be done at this stage of the study."))
    known: dict[str, Any] = {}
    if same_as:
        members = User.objects.filter(memberships__project__studies=study)
        known["participant"] = study.participants.filter(pseudonym=same_as).first()
        known["account"] = members.filter(username=same_as).first()
        if role != "rater" or count != 1 or not any(known.values()):
            raise UserError(_("Name one participant, or one member of the project, and make one link for them."))
    return [_new_guest(study, role, **known) for _each in range(count)]


def returning(study: Study, role: str, visitor: Visitor) -> Guest | None:
    guests = ROLES[role].objects.filter(study=study)
    known = guests.filter(ticket=visitor.ticket).first() if visitor.ticket else None
    if not known and visitor.recruit and guests.filter(recruit=visitor.recruit).exists():
        raise ConflictError(_("You have already joined this study. Please go on from the link that you had then."))
    if not known and study.departures.filter(role=role, sign=visitor.recruit or visitor.ticket).exists():
        raise ConflictError(_("You have withdrawn from this study, and cannot join it again."))
    return known


@transaction.atomic
def join(study: Study, role: str, visitor: Visitor, account: User | None) -> Guest:
    """Admit a visitor who has consented at an open link. Consent given twice finds the same guest."""
    study.lock()
    if guest := returning(study, role, visitor):
        return guest
    if _is_spent(study, ROLES[role]):
        raise slots.full()
    guest = _new_guest(study, role, recruit=visitor.recruit, ticket=visitor.ticket)
    consent(guest, visitor, account)
    return guest


def most_arrivals(study: Study) -> int:
    return ARRIVALS_A_SLOT * study.slots + SPARE_ARRIVALS


@transaction.atomic
def consent(guest: Guest, visitor: Visitor, account: User | None) -> None:
    study = guest.study
    study.lock()
    guest.lock()
    if guest.state != Guest.State.INVITED:
        return
    if refusal := why_closed(study, type(guest)):
        raise ConflictError(refusal)
    changes: dict[str, Any] = {"state": Guest.State.WORKING, "consented_at": timezone.now()}
    # In a laboratory, everyone may be using the experimenter's computer.
    if not guest.account_id and account and not (study.is_revision and account == study.owner):
        changes["account"] = account
    if isinstance(guest, Participant):
        guest.note(slot=slots.find_free(study), **changes)
        slots.assign(guest)
    elif isinstance(guest, Rater):
        guest.note(**changes)
        guest.note(participant=guest.participant or _as_participant(guest, visitor))
        if not hands.has_more(guest):
            raise ConflictError(_("There is nothing left for you to grade."))


def why_closed(study: Study, role: type[Guest]) -> str:
    """Say why a guest cannot take part now, in words that give away neither the engine nor its languages."""
    stage = Study.Stage.REVISING if role is Participant else Study.Stage.GRADING
    ahead = Study.Stage.values.index(study.stage) - Study.Stage.values.index(stage)
    if ahead < 0:
        return _("This study has not opened yet. Please come back to this link later.")
    if ahead > 0 or (study.kind == Study.Kind.SAMPLE and (not study.project or study.project.deleted_at)):
        return _("This study has closed.")
    if role is Participant and snapshots.drift(study):
        return _("This study is paused. Your answers are safe: please come back to this link later.")
    return ""


def why_no_room(study: Study, role: type[Guest], *, by_open_link: bool = False) -> str:
    """Say why a newcomer would be turned away, so that nobody reads and gives consent for nothing."""
    if (by_open_link and _is_spent(study, role)) or (role is Participant and not slots.has_room(study)):
        return str(slots.full())
    return _("There is nothing left for you to grade.") if role is Rater and not hands.wanting(study).exists() else ""


def find_recruit(study: Study, prolific_id: str) -> list[Guest]:
    """Find whoever joined with a Prolific ID, in order to pay them or to delete their data."""
    digest = recruit_digest(study, prolific_id)
    return [*study.participants.filter(recruit=digest), *study.raters.filter(recruit=digest)]


@transaction.atomic
def withdraw(guest: Guest) -> None:
    study = guest.study
    study.lock()
    guest.lock()
    if guest.consented_at:
        study.row.update(withdrawals=F("withdrawals") + 1)
    if sign := guest.recruit or guest.ticket:
        study.departures.create(role=role_of(guest), sign=sign)
    if isinstance(guest, Participant):
        theirs = list(study.outputs.filter(trial__participant=guest).values_list("card", flat=True))
        guest.scope.delete()  # and with it the participant, their answers and their stored translations
        study.cards.filter(pk__in=theirs, outputs=None).delete()
    else:
        guest.delete()
    lifecycle.do_later(empty_database_log)


def _is_spent(study: Study, role: type[Guest]) -> bool:
    if role is Participant:
        return study.participants.exclude(consented_at=None).count() + study.withdrawals >= most_arrivals(study)
    return study.rater_arrivals >= MOST_RATERS


def _as_participant(rater: Rater, visitor: Visitor) -> Participant | None:
    signs = {"recruit": visitor.recruit, "ticket": visitor.ticket, "account": rater.account_id}
    known = [(name, value) for name, value in signs.items() if value]
    return rater.study.participants.filter(Q(*known, _connector=Q.OR)).first() if known else None


def _new_guest(study: Study, role: str, **fields: Any) -> Guest:
    if role == "rater":
        study.rater_arrivals += 1
        study.save(update_fields=["rater_arrivals"])
        return study.raters.create(pseudonym=_pseudonym(study, "R", study.rater_arrivals), **fields)
    study.arrivals += 1
    study.save(update_fields=["arrivals"])
    scope = Scope.objects.create(parent_id=study.scope_id)
    return study.participants.create(pseudonym=_pseudonym(study, "P", study.arrivals), scope=scope, **fields)


def _pseudonym(study: Study, letter: str, number: int) -> str:
    return f"{'scripted-' * study.is_scripted}{letter}{number:03}"
