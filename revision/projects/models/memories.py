from django.db import models
from django.db.models import Q

from revision.jobs.models import Job
from revision.jobs.queues import BULK
from revision.memories.models import Memory
from revision.projects.models.projects import Project
from revision.projects.models.sentences import Sentence


class Attachment(Job):
    """A memory that a project uses. Its job is to find exact matches for the sentences that are there already."""

    WORK, QUEUE = "revision.projects.memories.stand_ins.apply_memory", BULK

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="attachments")
    memory = models.ForeignKey(Memory, on_delete=models.CASCADE, related_name="+")
    stands_in = models.BooleanField(default=True, help_text="An exact match takes the place of the engine.")
    is_written = models.BooleanField(default=False, help_text="It receives corrected and approved translations.")
    cursor = models.PositiveBigIntegerField(default=0, help_text="The last sentence that its job has gone through.")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["project", "memory"], name="one_attachment_a_memory"),
            models.UniqueConstraint(fields=["project"], condition=Q(is_written=True), name="one_written_memory"),
        ]

    def __str__(self) -> str:
        return f"{self.memory_id} in {self.project_id}"

    @property
    def person(self) -> object:
        return self.memory.owner_id


class Discard(models.Model):
    """A translation, from a memory or from the file, that someone does not want for this sentence."""

    sentence = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="discards", db_index=False)
    language = models.CharField(max_length=24)
    digest = models.CharField(max_length=64, help_text="Of its plain text.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "language", "digest"], name="one_discard_a_text")]

    def __str__(self) -> str:
        return self.digest


class Disagreement(models.Model):
    """The memories have several exact matches for a sentence, and none of them wins, so that none stands in."""

    sentence = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="disagreements", db_index=False)
    language = models.CharField(max_length=24)
    revision = models.PositiveIntegerField()
    digests = models.JSONField(help_text="Of the plain text of each.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "language"], name="one_disagreement_a_language")]

    def __str__(self) -> str:
        return f"{self.sentence_id} in {self.language}"
