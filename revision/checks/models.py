import uuid
from dataclasses import astuple

from django.conf import settings
from django.db import models
from django.utils import timezone

from detection.inquiry import Unit
from revision.checks.setup import Setup
from revision.engines.models import Scope
from revision.engines.store import DatabaseStore
from revision.jobs.models import Job
from revision.jobs.queues import CHECKS
from translation.engines.guidance import Context


class Check(Job):
    """A message and the settings that it is checked with. Editing the message makes a new check."""

    WORK, QUEUE = "revision.checks.analyses.analyse_some", CHECKS

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="checks")
    text = models.TextField()
    translation = models.TextField(blank=True, help_text="The user's own, to be judged in place of the engine's.")
    scope = models.ForeignKey(Scope, null=True, on_delete=models.CASCADE, related_name="checks")
    engine = models.CharField(max_length=40)
    source = models.CharField(max_length=24)
    target = models.CharField(max_length=24)
    measure = models.CharField(max_length=20)
    threshold = models.FloatField()
    glossary = models.JSONField(default=dict)
    comparison = models.UUIDField(null=True, db_index=True, help_text="Shared by checks that are shown side by side.")
    version = models.PositiveIntegerField(default=0, help_text="Counts the results published, for pages that poll.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return str(self.id)

    @property
    def person(self) -> object:
        return self.owner_id

    @property
    def setup(self) -> Setup:
        return Setup(self.source, self.target, self.engine, self.measure, self.threshold, self.glossary)

    @setup.setter
    def setup(self, setup: Setup) -> None:
        self.source, self.target, self.engine, self.measure, self.threshold, self.glossary = astuple(setup)

    @property
    def store(self) -> DatabaseStore:
        return DatabaseStore(scope_id=self.scope_id) if self.scope_id else DatabaseStore(owner_id=self.owner_id)


class CheckedSentence(models.Model):
    parent = models.ForeignKey(Check, on_delete=models.CASCADE, related_name="sentences")
    position = models.PositiveIntegerField()
    text = models.TextField()
    translation = models.TextField(blank=True, help_text="Its share of the user's own translation.")
    before = models.TextField(blank=True, default="", help_text="The sentences before it, as context for the engine.")
    after = models.TextField(blank=True, default="")
    pieces = models.JSONField(help_text="Where it lies in the message: a start and end for each line.")
    analysis = models.JSONField(null=True, help_text="First the verdict, and when it is done the underlines too.")
    is_done = models.BooleanField(default=False)
    fingerprint = models.CharField(max_length=64, blank=True, db_index=True, help_text="Of all that decides it.")
    version = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["parent", "position"], name="one_sentence_a_position")]

    def __str__(self) -> str:
        return f"{self.parent_id} #{self.position}"

    @property
    def unit(self) -> Unit:
        return Unit(self.text, self.translation, Context(self.before, self.after))


class FollowUp(Job):
    """More about one sentence, which a worker finds only when someone asks."""

    WORK, QUEUE = "revision.checks.follow_up_results.find", CHECKS

    class Kind(models.TextChoices):
        TABLE = "table"
        REWRITES = "rewrites"
        CHAT_REWRITES = "chat_rewrites"

    sentence = models.ForeignKey(CheckedSentence, on_delete=models.CASCADE, related_name="follow_ups")
    kind = models.CharField(max_length=20, choices=Kind)
    start = models.PositiveIntegerField(default=0, help_text="Of the words to rewrite.")
    end = models.PositiveIntegerField(default=0, help_text="Of the words to rewrite, or 0 for the whole sentence.")
    result = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "kind", "start", "end"], name="followed_up_once")]

    def __str__(self) -> str:
        return f"{self.kind} of {self.sentence_id}"

    @property
    def person(self) -> object:
        return self.sentence.parent.owner_id


class SecondOpinion(Job):
    """What a chat model says of a whole check, which a worker finds only when someone asks."""

    WORK, QUEUE = "revision.checks.second_opinions.ask_some", CHECKS

    parent = models.OneToOneField(Check, on_delete=models.CASCADE, related_name="second_opinion")
    opinions = models.JSONField(default=dict, help_text="By the position of each sentence that is done.")

    def __str__(self) -> str:
        return f"Second opinion on {self.parent_id}"

    @property
    def person(self) -> object:
        return self.parent.owner_id


class Dismissal(models.Model):
    """The writer said that an underline is fine, so the same words are not underlined again for the same reasons."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="dismissals")
    digest = models.CharField(max_length=64, help_text="Of the words, the reasons and the target language.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "digest"], name="dismissed_once")]

    def __str__(self) -> str:
        return self.digest


class AcceptedRewrite(models.Model):
    """A rewrite that someone took.

    It is offered again when the same words are underlined: to its owner or, if it has a scope, to the whole project.
    """

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="accepted_rewrites")
    scope = models.ForeignKey(Scope, null=True, on_delete=models.CASCADE, related_name="+")
    old = models.TextField()
    new = models.TextField()
    times = models.PositiveIntegerField(default=1)
    day = models.DateField(null=True, default=timezone.localdate, help_text="Null if it was taken with release 0.1.0.")

    def __str__(self) -> str:
        return f"{self.old} → {self.new}"
