import json

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from revision.jobs.models import Job
from revision.jobs.queues import BULK
from translation.metrics.material import Material
from translation.metrics.results import Evaluation

LONGEST_NAME = 200


class ErrorType(models.TextChoices):
    MISPLACED = "misplaced", _("Type 1: misplaced")
    BROKEN = "broken", _("Type 2: badly formed or lost")
    REFERENCE_ONLY = "reference_only", _("Type 3: in the reference only")


class Scoring(Job):
    """A test set and some systems' translations of it, which a worker scores a system at a time."""

    WORK, QUEUE = "revision.evaluations.scores.score_next_system", BULK

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="scorings")
    name = models.CharField(max_length=LONGEST_NAME)
    language = models.CharField(max_length=40, help_text="Of the references.")
    cased_ter = models.BooleanField(default=False, help_text="Whether TER counts a difference of case as an edit.")
    systems = models.JSONField(help_text="Their names. The first is the baseline.")
    size = models.PositiveIntegerField(help_text="How many segments it has.")
    scored = models.PositiveIntegerField(default=0, help_text="How many systems are done.")
    findings = models.TextField(blank=True)  # JSON, as text since PostgreSQL's own type would reorder the systems
    baseline = models.BinaryField(default=b"")  # the first system's counts, until the last has been compared with them
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def person(self) -> object:
        return self.owner_id

    @property
    def evaluation(self) -> Evaluation | None:
        """Return the figures of the systems that are done."""
        return json.loads(self.findings) if self.findings else None

    def material(self) -> Material:
        rows = list(self.segments.values_list("source", "reference", "translations"))
        systems = {name: [row[2][place] for row in rows] for place, name in enumerate(self.systems)}
        return Material([row[0] for row in rows], [row[1] for row in rows], systems)


class ScoredSegment(models.Model):
    scoring = models.ForeignKey(Scoring, models.CASCADE, related_name="segments", db_index=False)
    number = models.PositiveIntegerField(help_text="Counted from 1.")
    source = models.TextField()
    reference = models.TextField()
    translations = models.JSONField(help_text="In the order of the systems.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["scoring", "number"], name="one_scored_segment_a_number")]

    def __str__(self) -> str:
        return f"{self.scoring_id} #{self.number}"
