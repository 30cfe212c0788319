from django.conf import settings
from django.db import models

from revision.engines.models import Scope
from revision.engines.store import DatabaseStore
from revision.jobs.models import JobWithFile
from revision.jobs.queues import BULK
from revision.projects.models.projects import Project


class Document(JobWithFile):
    """An uploaded file. Its job is first to import its sentences, and later to analyse those that need it."""

    WORK, QUEUE = "revision.projects.documents.portions.advance_document", BULK

    class Stage(models.TextChoices):
        PREVIEW = "preview"
        IMPORTING = "importing"  # its sentences are hidden until all are there
        READY = "ready"
        EARLIER = "earlier"  # a version that another has replaced

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="documents")
    scope = models.OneToOneField(Scope, on_delete=models.CASCADE, related_name="+")
    version_of = models.ForeignKey(
        "self", null=True, on_delete=models.CASCADE, related_name="versions", help_text="Of a new or earlier version."
    )
    version = models.PositiveIntegerField(default=1, help_text="Its number.")
    name = models.CharField(max_length=255, help_text="Its suffix gives the format.")
    column = models.CharField(max_length=200, blank=True, help_text="A table's column, if the uploader named it.")
    encoding = models.CharField(max_length=20, blank=True, help_text="Of a text file, by Python's name for it.")
    quoting = models.CharField(
        max_length=10,
        blank=True,
        help_text="Of a table in a text file: `excel`, or `plain` if quotation marks are text.",
    )
    is_table = models.BooleanField(help_text="Or TMX: one file holds every language.")
    characters = models.PositiveBigIntegerField()
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PREVIEW)
    sentence_count = models.PositiveIntegerField(default=0)
    cursor = models.PositiveIntegerField(default=0, help_text="How many sentences the analysis has gone through.")
    uploader = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def store(self) -> DatabaseStore:
        return DatabaseStore(scope_id=self.scope_id)

    @property
    def person(self) -> object:
        return self.uploader_id
