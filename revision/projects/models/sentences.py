from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from revision.jobs.models import Job
from revision.jobs.queues import CHECKS
from revision.projects.models.documents import Document
from revision.projects.models.projects import Project
from translation.markup.chips import Code, for_translation


def person_key(**options: Any) -> Any:
    """Make a foreign key to an author, which lets what they wrote outlive their account."""
    return models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+", **options
    )


def _tagged() -> Any:
    return models.TextField(blank=True, default="", help_text="The text with a chip for each tag, if it has any.")


class Verdict(models.IntegerChoices):
    """An analysis's verdict as a number, so that the queue can put the worst first."""

    FAILED = 0
    UNSURE = 1
    PASSED = 2
    UNCHECKED = 3

    @classmethod
    def named(cls, name: str) -> "Verdict":
        return cls[name.upper()]


class Judged(models.Model):
    verdict = models.PositiveSmallIntegerField(choices=Verdict, default=Verdict.UNCHECKED)

    class Meta:
        abstract = True

    @property
    def verdict_code(self) -> str:
        """Return the verdict as an analysis spells it, such as `unsure`."""
        return Verdict(self.verdict).name.lower()

    @property
    def is_flagged(self) -> bool:
        return self.verdict < Verdict.PASSED


class Sentence(Judged):
    """A sentence as it stands now. What the queue sorts and filters by is repeated here, so that it reads one table."""

    UNRANKED = 2.0  # after every score
    WORST_FIRST = ("verdict", "rank", "pk")

    class State(models.TextChoices):
        OPEN = "open", _("Open")
        REVISED = "revised", _("Revised")
        APPROVED = "approved", _("Approved")

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="sentences", db_index=False)
    document = models.ForeignKey(Document, on_delete=models.CASCADE, related_name="sentences", db_index=False)
    position = models.PositiveIntegerField()
    place = models.PositiveBigIntegerField(help_text="With `start` and `end`, where it lies in the uploaded file.")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    starts_line = models.BooleanField()
    revision = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    rank = models.FloatField(default=UNRANKED, help_text="Its worst score in a language that nobody has corrected.")
    assignee = person_key(db_index=False)
    approver = person_key(db_index=False)
    text = models.TextField()
    tagged = _tagged()
    tags = models.JSONField(default=list, help_text="What each chip stands for.")
    given = models.JSONField(default=dict, help_text="The translations that its file came with, by language.")
    is_formula = models.BooleanField(default=False, db_default=False, help_text="Its cell calculates its text.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "position"], name="one_sentence_a_place")]
        # Wide, so that filtering and counting in the order of the queue never visit the table.
        indexes = [
            models.Index(fields=["project", "verdict", "rank", "id", "state", "document", "revision"]),
            models.Index(fields=["project", "state", "verdict", "rank", "id", "document", "revision"]),
            models.Index(fields=["assignee", "project", "state", "verdict", "rank"]),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def row(self) -> "models.QuerySet[Sentence]":
        return Sentence.objects.filter(pk=self.pk)

    @property
    def editable(self) -> str:
        return self.tagged or self.text

    @property
    def codes(self) -> list[Code]:
        return [Code(*tag) for tag in self.tags]

    @property
    def target_codes(self) -> list[Code]:
        """Return the codes that a translation of it must have."""
        return for_translation(self.tagged, self.codes)[1]

    @property
    def score(self) -> float | None:
        return None if self.rank == self.UNRANKED else self.rank


class Revision(models.Model):
    """One wording of a sentence.

    Revisions are appended and never removed, and number 0 is the text that was imported.
    """

    sentence = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    text = models.TextField()
    tagged = _tagged()
    author = person_key(db_index=False)
    suggestion = models.CharField(max_length=20, blank=True, help_text="The origin of the rewrite that was taken.")
    restored_from = models.PositiveIntegerField(null=True)
    scores = models.JSONField(default=dict, help_text="By language.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["sentence", "number"], name="one_revision_a_number")]

    def __str__(self) -> str:
        return self.text

    @property
    def editable(self) -> str:
        return self.tagged or self.text


class Reanalysis(Job):
    """A sentence that someone has just changed, and is waiting to see analysed."""

    WORK, QUEUE, IS_KEPT = "revision.projects.documents.portions.reanalyse", CHECKS, False

    sentence = models.OneToOneField(Sentence, on_delete=models.CASCADE, related_name="reanalysis")
    author = person_key(db_index=False)

    def __str__(self) -> str:
        return f"Reanalysis of {self.sentence_id}"

    @property
    def person(self) -> object:
        return self.author_id


class Translation(Judged):
    """An engine's latest translation, with its analysis, or what stands in for it. A person's is a `Correction`."""

    class Origin(models.TextChoices):
        ENGINE = "engine"
        MEMORY = "memory"  # an exact match, which has made no round trip and has no score
        FILE = "file"  # the document's own, judged by translating it back

    sentence = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="translations", db_index=False)
    language = models.CharField(max_length=24)
    revision = models.PositiveIntegerField()
    setup = models.CharField(max_length=16, help_text="A digest of the engine and settings. Any other is stale.")
    score = models.FloatField(null=True, help_text="Null if the sentence has nothing to check, or was not checked.")
    text = models.TextField()
    tagged = _tagged()
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.ENGINE)
    memory_name = models.CharField(max_length=200, blank=True, default="")
    analysis = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "language"], name="one_translation_a_language")]
        indexes = [models.Index(fields=["sentence", "setup", "revision"])]

    def __str__(self) -> str:
        return self.text


class Correction(models.Model):
    """A person's translation. Corrections are appended and never removed, and an empty one brings the engine's back."""

    sentence = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="corrections")
    language = models.CharField(max_length=24)
    revision = models.PositiveIntegerField(help_text="Of the source that it translates.")
    text = models.TextField(blank=True)
    tagged = _tagged()
    is_latest = models.BooleanField(default=True)
    author = person_key()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["sentence", "language"], condition=Q(is_latest=True), name="one_latest")
        ]

    def __str__(self) -> str:
        return self.text


class Review(models.Model):
    """An approval or a reopening. Reviews are appended and never removed."""

    class Decision(models.TextChoices):
        APPROVED = "approved", _("Approved")
        REOPENED = "reopened", _("Reopened")

    sentence = models.ForeignKey(Sentence, on_delete=models.CASCADE, related_name="reviews")
    revision = models.PositiveIntegerField(help_text="Of the source that was reviewed.")
    decision = models.CharField(max_length=10, choices=Decision, db_index=True)
    author = person_key(db_index=False)
    addressee = person_key(db_index=False, help_text="Whose work a reopening sends back, if it is anyone's.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.sentence_id} {self.decision}"
