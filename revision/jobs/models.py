from datetime import timedelta
from typing import Any, ClassVar

from django.db import models
from django.db.models.functions import Now
from django.utils import timezone

from revision.jobs.queues import BULK


class Job(models.Model):
    """Work that a worker does in turns. It can be stopped and resumed, and always shows why it is not advancing."""

    # The path of a function that takes the job, does some of its work, and returns whether it is done.
    # It is imported only in a worker, so the web process loads none of its models.
    WORK: ClassVar[str]
    QUEUE: ClassVar[str]
    RETRY_AFTER: ClassVar[tuple[int, ...]] = ()  # seconds before each further try; with none, a fault ends the job
    IS_KEPT: ClassVar[bool] = True  # otherwise its row is deleted when it is done

    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"  # or not yet started
        FAILED = "failed"

    ACTIVE = (State.QUEUED, State.RUNNING)

    state = models.CharField(max_length=10, choices=State, default=State.DONE, db_index=True)
    fault = models.CharField(max_length=20, blank=True)
    fault_detail = models.TextField(blank=True)
    advanced_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def person(self) -> object:
        """Return the id of whoever it is for, since workers serve people in turn. With none, it is the site's own."""
        return None

    @property
    def is_active(self) -> bool:
        return self.state in self.ACTIVE

    @property
    def row(self) -> models.QuerySet[Any]:
        return type(self)._default_manager.filter(pk=self.pk)

    @property
    def turns(self) -> "models.QuerySet[Turn]":
        return Turn.objects.filter(kind=self._meta.label, key=str(self.pk))


class Turn(models.Model):
    """A job's place in a queue. An active job has one, or several while workers share it."""

    kind = models.CharField(max_length=100, help_text="The label of the job's model.")
    key = models.CharField(max_length=40, db_index=True, help_text="The job's primary key.")
    part = models.JSONField(null=True, help_text="Its share of a job that has been divided.")
    queue = models.CharField(max_length=40)
    person = models.CharField(max_length=40)
    due_at = models.DateTimeField(default=timezone.now)
    worker = models.CharField(max_length=100, blank=True, help_text="The one that holds it.")
    claim = models.UUIDField(null=True, unique=True, help_text="New each time that a worker takes it.")
    was_interrupted = models.BooleanField(default=False)
    failures = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class Chore(Job):
    """A call of a function that takes nothing and that nobody waits for."""

    WORK, QUEUE, RETRY_AFTER, IS_KEPT = "revision.jobs.turns.do_chore", BULK, (10, 60, 600), False

    function = models.CharField(max_length=200, help_text="Its path.")

    def __str__(self) -> str:
        return self.function


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self, queue: str = "") -> "WorkerQuerySet":
        return self.filter(seen_at__gt=Now() - Worker.SILENCE, queues__contains=queue)


class Worker(models.Model):
    """A worker's heartbeat. One that has been silent for too long is taken for dead."""

    SILENCE = timedelta(seconds=10)

    name = models.CharField(primary_key=True, max_length=100)
    seen_at = models.DateTimeField()
    queues = models.CharField(max_length=100, help_text="Those that it takes turns from, with spaces between.")
    engine_is_up = models.BooleanField(null=True, help_text="Of the default engine; null while it loads.")
    installation = models.CharField(max_length=64, blank=True, help_text="A digest of the models that it has.")

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name


class StoredFile(models.Model):
    """An uploaded file, kept in the database so that a worker on any machine can read it."""

    def __str__(self) -> str:
        return f"File {self.pk}"


class StoredPart(models.Model):
    """A piece of a file's gzip stream, so that no process needs the whole file in memory."""

    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="parts")
    data = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Part of {self.file_id}"


class JobWithFile(Job):
    """A job that works on an uploaded file. Deleting the job erases the file."""

    file = models.OneToOneField(StoredFile, models.SET_NULL, null=True, related_name="+")

    class Meta:
        abstract = True
