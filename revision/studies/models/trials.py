from django.db import models
from django.utils import timezone

from revision.jobs.models import Job
from revision.jobs.queues import CHECKS
from revision.studies.models.design import Condition
from revision.studies.models.guests import Participant
from revision.studies.models.studies import Item


class Trial(models.Model):
    """One participant's work on one sentence. All of theirs are made when they consent."""

    participant = models.ForeignKey(Participant, on_delete=models.CASCADE, related_name="trials", db_index=False)
    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="trials")
    position = models.PositiveIntegerField(help_text="From 1, in the order that they meet them, practice included.")
    condition = models.CharField(max_length=20, choices=Condition)
    text = models.TextField(blank=True, help_text="Their draft, and once `answered_at` is set their answer.")
    tab = models.CharField(max_length=32, blank=True, help_text="The open page that last changed the draft.")
    shown_at = models.DateTimeField(null=True)
    answered_at = models.DateTimeField(null=True)
    active_seconds = models.FloatField(null=True, help_text="In view and not idle. Null if the browser did not say.")
    edits = models.PositiveIntegerField(null=True, help_text="Changes to the text box. Null as above.")
    edit_distance = models.PositiveIntegerField(null=True, help_text="Levenshtein, in characters, from the original.")
    attempt_count = models.PositiveIntegerField(default=0, help_text="Wordings checked, other than the original.")
    suggestions_seen = models.PositiveIntegerField(default=0)
    suggestions_taken = models.PositiveIntegerField(default=0)
    suggestion_log = models.JSONField(default=dict, help_text="By each text offered: its origin, and if it was taken.")

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["participant", "item"], name="no_sentence_twice"),
            models.UniqueConstraint(fields=["participant", "position"], name="one_trial_a_position"),
        ]

    def __str__(self) -> str:
        return f"{self.participant_id} #{self.position}"


class Attempt(Job):
    """A wording that a participant checked. Its job is to find what the trial's condition shows of it."""

    WORK, QUEUE = "revision.studies.participants.attempts.advance_attempt", CHECKS

    trial = models.ForeignKey(Trial, on_delete=models.CASCADE, related_name="attempts")
    text = models.TextField()
    analysis = models.JSONField(null=True)
    suggestions = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def person(self) -> object:
        return f"participant {self.trial.participant_id}"
