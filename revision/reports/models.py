"""What the dashboard counts. Projects keep only a sentence's latest analysis, so its first is noted here."""

from django.conf import settings
from django.db import models

from revision.projects.models import Document, Project, Sentence


class Outcome(models.Model):
    """A sentence's automatic verdicts in one language, before and after revision."""

    sentence = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="+", db_index=False)
    document = models.ForeignKey(Document, on_delete=models.CASCADE, related_name="+")
    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="+")
    language = models.CharField(max_length=24)
    engine = models.CharField(max_length=40)
    measure = models.CharField(max_length=20)
    threshold = models.FloatField()
    method = models.CharField(max_length=16, help_text="A digest of the engine's and the measure's signatures.")
    revision = models.PositiveIntegerField(help_text="That `after` is of. If it is 0, `after` repeats `before`.")
    score_before = models.FloatField(null=True, help_text="Null if the original was not judged by this method.")
    verdict_before = models.CharField(max_length=10, blank=True, default="")
    score_after = models.FloatField(null=True, help_text="Null if there was nothing to check.")
    verdict_after = models.CharField(max_length=10, blank=True, default="")
    person = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+", db_index=False
    )
    month = models.CharField(max_length=7, blank=True, help_text="Of the revision, as 2026-04.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "language"], name="one_outcome_a_language")]

    def __str__(self) -> str:
        return f"{self.sentence_id} in {self.language}"


class Flag(models.Model):
    """An expression that was underlined in a sentence as it was first written."""

    LONGEST = 40

    sentence = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="+", db_index=False)
    document = models.ForeignKey(Document, on_delete=models.CASCADE, related_name="+")
    language = models.CharField(max_length=24)
    text = models.CharField(max_length=LONGEST)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "language", "text"], name="flagged_once")]

    def __str__(self) -> str:
        return self.text
