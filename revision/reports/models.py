"""What the dashboard counts. Projects keep only a sentence's latest analysis, so its first is noted here."""

from django.conf import settings
from django.db import models

from revision.jobs.models import Job
from revision.jobs.queues import BULK
from revision.projects.models import Project, Sentence


class Outcome(models.Model):
    """A sentence's automatic verdicts in one language, before and after revision.

    The two are comparable only if one method gave both, so that a new engine cannot pass for the work of a reviser.
    """

    sentence = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="+", db_index=False)
    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="+")
    language = models.CharField(max_length=24)
    engine = models.CharField(max_length=40)
    measure = models.CharField(max_length=20)
    threshold = models.FloatField()
    method = models.CharField(max_length=16, help_text="A digest of the engine's and the measure's signatures.")
    revision = models.PositiveIntegerField(help_text="That `after` is of. If it is 0, `after` repeats `before`.")
    method_before = models.CharField(max_length=16, default="", help_text="Empty if the original was never judged.")
    engine_before = models.CharField(max_length=40, default="")
    score_before = models.FloatField(null=True)
    verdict_before = models.CharField(max_length=10, blank=True, default="")
    score_after = models.FloatField(null=True, help_text="Null if there was nothing to check.")
    verdict_after = models.CharField(max_length=10, blank=True, default="")
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+", db_index=False
    )
    day = models.DateField(null=True, help_text="When that revision was made, or the original was imported.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "language"], name="one_outcome_a_language")]

    def __str__(self) -> str:
        return f"{self.sentence_id} in {self.language}"


class Flag(models.Model):
    """An expression that was underlined in a sentence as it was first written."""

    LONGEST = 40

    sentence = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="+", db_index=False)
    language = models.CharField(max_length=24)
    text = models.CharField(max_length=LONGEST)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "language", "text"], name="flagged_once")]

    def __str__(self) -> str:
        return self.text


class Baseline(Job):
    """A project with revised sentences whose originals are to be judged in the way that it judges now."""

    WORK, QUEUE, IS_KEPT = "revision.reports.dashboard.baselines.judge_originals", BULK, False

    project = models.OneToOneField(Project, on_delete=models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Baseline of {self.project_id}"
