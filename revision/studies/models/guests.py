"""Those who take part. They need no account: a link is all that identifies them."""

import uuid
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.db import models
from django.db.models import Q
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from revision.engines.models import Scope
from revision.studies.models.studies import Study


class Guest(models.Model):
    """A participant or a rater. Results name a guest by `pseudonym` and by nothing else. Withdrawal deletes the row."""

    class State(models.TextChoices):
        INVITED = "invited", _("Not started")
        WORKING = "working", _("Working")
        FINISHED = "finished", _("Finished")
        DROPPED = "dropped", _("Dropped out")  # a participant whose slot was freed; their answers are not graded
        EXCLUDED = "excluded", _("Excluded")  # a rater, by the checks or by the experimenter; their grades do not count

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="%(class)ss")
    pseudonym = models.CharField(max_length=20)
    state = models.CharField(max_length=10, choices=State, default=State.INVITED)
    key = models.UUIDField(default=uuid.uuid4, unique=True, help_text="Signed, it makes their link.")
    recruit = models.CharField(max_length=64, blank=True, help_text="A keyed digest of their Prolific ID.")
    ticket = models.CharField(max_length=64, blank=True, help_text="A keyed digest of what brings them back.")
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        null=True,
        on_delete=models.SET_NULL,
        related_name="+",
        help_text="If known. It serves only to keep their own work from them.",
    )
    consented_at = models.DateTimeField(null=True)
    seen_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.pseudonym

    def lock(self) -> None:
        """Read the guest afresh, and make their other tabs wait until the transaction ends."""
        study = self.study
        try:
            self.refresh_from_db(from_queryset=type(self)._default_manager.select_for_update(no_key=True))
        except ObjectDoesNotExist:
            raise Http404 from None
        self.study = study

    def note(self, **changes: Any) -> None:
        """Save these fields, and that they were here."""
        changes["seen_at"] = timezone.now()
        for name, value in changes.items():
            setattr(self, name, value)
        type(self)._default_manager.filter(pk=self.pk).update(**changes)


HOLDS_SLOT = Q(state__in=[Guest.State.WORKING, Guest.State.FINISHED])


class Participant(Guest):
    scope = models.OneToOneField(Scope, on_delete=models.CASCADE, related_name="+")
    slot = models.PositiveIntegerField(null=True, help_text="Their row of the Latin square, from 0.")
    has_read_instructions = models.BooleanField(default=False)
    is_cut_short = models.BooleanField(default=False, help_text="They were still working when the grading began.")
    answers = models.JSONField(null=True, help_text="To the study's `questions`, in order; empty for one skipped.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "slot"], condition=HOLDS_SLOT, name="one_a_slot")]


class Rater(Guest):
    participant = models.ForeignKey(
        Participant, null=True, on_delete=models.SET_NULL, related_name="+", help_text="The same person, if known."
    )
    checks_passed = models.PositiveIntegerField(default=0)
    checks_failed = models.PositiveIntegerField(default=0)
    exclusion_reason = models.TextField(blank=True, help_text="The experimenter's. Empty if the checks excluded them.")
    excluded_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]


class Departure(models.Model):
    """The sign of someone who withdrew, which serves only to keep them from joining again."""

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="departures")
    role = models.CharField(max_length=12)
    sign = models.CharField(max_length=64, help_text="A keyed digest of their Prolific ID, or else of their browser.")

    def __str__(self) -> str:
        return f"A {self.role} of {self.study_id}"
