from django.conf import settings
from django.db import models
from django.utils import timezone

from revision.accounts.models import Secret
from revision.jobs.models import Job
from revision.jobs.queues import CHECKS


class Address(Secret):
    """The secret in a personal address. Whoever holds it can check text as its owner, and do nothing else."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="client_addresses")
    name = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.name


class Preferences(models.Model):
    """How the text that a person's programs send is checked."""

    owner = models.OneToOneField(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    engine = models.CharField(max_length=40, blank=True)
    allows_outside = models.BooleanField(default=False, help_text="That engine may be paid for, or on another server.")
    target = models.CharField(max_length=24, blank=True)
    project = models.PositiveBigIntegerField(null=True, help_text="The id of the one whose glossary is used.")

    def __str__(self) -> str:
        return f"Preferences of {self.owner_id}"


class SentSentence(models.Model):
    """A sentence that a program sent. Its results are kept, since the program will send it again and again."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="sent_sentences")
    signature = models.CharField(max_length=64, help_text="A digest of all that decides how it is judged.")
    digest = models.CharField(max_length=64, help_text="Of its text.")
    text = models.TextField()
    context = models.JSONField(help_text="The sentences before and after it when it was first sent.")
    analysis = models.JSONField(null=True)
    rewrites = models.JSONField(null=True, help_text="Null until they have been looked for, or are not wanted.")
    asked_at = models.DateTimeField(default=timezone.now, db_index=True, help_text="When a result was last missed.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "signature", "digest"], name="sentence_sent_once")]

    def __str__(self) -> str:
        return self.digest


class Backlog(Job):
    """One kind of work on a person's sent sentences. Verdicts have their own, and so never wait for rewrites."""

    WORK, QUEUE = "revision.clients.backlogs.work_on", CHECKS

    class Kind(models.TextChoices):
        VERDICTS = "verdicts"
        REWRITES = "rewrites"

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="client_backlogs")
    signature = models.CharField(max_length=64)
    kind = models.CharField(max_length=10, choices=Kind)
    setup = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "signature", "kind"], name="one_backlog_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind} for {self.owner_id}"

    @property
    def person(self) -> object:
        return self.owner_id

    @property
    def unfinished(self) -> models.QuerySet[SentSentence]:
        sent = SentSentence.objects.filter(owner_id=self.owner_id, signature=self.signature)
        if self.kind == self.Kind.VERDICTS:
            return sent.filter(analysis__isnull=True)
        return sent.filter(analysis__isnull=False, rewrites__isnull=True)
