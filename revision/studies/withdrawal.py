"""Deleting all that a participant or a rater gave."""

from django.db import transaction
from django.db.models import F

from revision.erasing import empty_database_log
from revision.jobs import lifecycle
from revision.studies.models import Guest, Participant


@transaction.atomic
def withdraw(guest: Guest) -> None:
    study = guest.study
    study.lock()
    guest.lock()
    if guest.consented_at:
        study.row.update(withdrawals=F("withdrawals") + 1)
    if isinstance(guest, Participant):
        theirs = list(study.outputs.filter(trial__participant=guest).values_list("card", flat=True))
        guest.scope.delete()  # and with it the participant, their answers and their stored translations
        study.cards.filter(pk__in=theirs, outputs=None).delete()
    else:
        guest.delete()
    lifecycle.do_later(empty_database_log)
