import uuid
from pathlib import Path

from django.conf import settings
from django.db import models
from django.db.models import Q

from revision.jobs.models import JobWithFile
from revision.jobs.queues import BULK


class MemoryQuerySet(models.QuerySet["Memory"]):
    def kept(self) -> "MemoryQuerySet":
        return self.filter(is_deleted=False)

    def visible(self) -> "MemoryQuerySet":
        return self.filter(is_visible=True)


class Memory(models.Model):
    name = models.CharField(max_length=200)
    # One that a command made has none: it is the server's, and its administrators manage it.
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="memories")
    key = models.UUIDField(default=uuid.uuid4, editable=False)
    header = models.TextField(blank=True)  # see `stored`; empty until there has been a file or a unit
    is_visible = models.BooleanField(default=True)  # not during the import that makes it, or once it is deleted
    is_deleted = models.BooleanField(default=False)  # its name is free again, and its rows wait to be erased
    deleted_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = MemoryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "memories"
        constraints = [
            models.UniqueConstraint(fields=["owner", "name"], condition=Q(is_deleted=False), name="one_memory_a_name"),
            models.UniqueConstraint(
                fields=["name"], condition=Q(owner=None, is_deleted=False), name="one_server_memory_a_name"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def index_folder(self) -> Path:
        return settings.ORIKAESHI_HOME / "memories" / self.key.hex


class Change(models.Model):
    """An import, or one unit's addition or edit. Its rows are unseen until it gets its number, which is one write."""

    memory = models.ForeignKey(Memory, models.CASCADE, related_name="changes", db_index=False)
    number = models.PositiveBigIntegerField(null=True)
    # A database restored from a backup gives out numbers again, and this tells an index that they are not the same.
    key = models.UUIDField(default=uuid.uuid4, editable=False)
    is_abandoned = models.BooleanField(default=False)
    imported_at = models.DateTimeField(null=True)  # only of an import, for as long as it can be undone

    class Meta:
        constraints = [models.UniqueConstraint(fields=["memory", "number"], name="one_change_a_number")]
        indexes = [models.Index(fields=["memory"], condition=Q(imported_at__isnull=False), name="undoable_imports")]

    def __str__(self) -> str:
        return f"{self.memory_id}:{self.number}"


class StoredUnitQuerySet(models.QuerySet["StoredUnit"]):
    def live(self) -> "StoredUnitQuerySet":
        return self.filter(change__number__isnull=False, replaced_by__number__isnull=True)

    def of(self, memory: Memory) -> "StoredUnitQuerySet":
        return self.live().filter(change__memory=memory)

    def in_order(self) -> "StoredUnitQuerySet":
        return self.order_by("change__number", "pk")


class StoredUnit(models.Model):
    change = models.ForeignKey(Change, models.CASCADE, related_name="units")
    replaced_by = models.ForeignKey(Change, models.SET_NULL, null=True, related_name="replaced", db_index=False)
    identity = models.BigIntegerField(db_index=True)  # see `stored.identity`
    languages = models.TextField()  # in their usual spelling, with spaces between
    content = models.TextField()

    objects = StoredUnitQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["replaced_by"], condition=Q(replaced_by__isnull=False), name="replaced_units")]

    def __str__(self) -> str:
        return f"Unit {self.pk}"


class FormerVersion(models.Model):
    """What a unit was before a person edited or deleted it, so that nothing brings that back. It holds no text."""

    memory = models.ForeignKey(Memory, models.CASCADE, related_name="former_versions")
    identity = models.BigIntegerField(db_index=True)
    wording = models.BigIntegerField()  # see `stored.wording`
    languages = models.TextField()
    unit_id = models.BigIntegerField(null=True, db_index=True)  # null once the unit is deleted
    ended_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Former version of unit {self.unit_id}"


class Upload(JobWithFile):
    """A TMX file that came by a page or the API. Its job is to import it, and then the file is erased."""

    WORK, QUEUE = "revision.memories.imports.import_upload", BULK
    REFUSED = "file"  # the fault of one that would fail again
    UNCONFIRMED = "languages"  # the fault of one that waits to be told that its languages are wanted

    memory = models.ForeignKey(Memory, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=255)
    reader_language = models.CharField(max_length=24, default="en", help_text="In which a refusal is written.")
    any_languages = models.BooleanField(default=False, help_text="It need not have the memory's languages.")
    overwrite = models.BooleanField(default=False, help_text="Its units win over newer work in the memory.")
    change = models.ForeignKey(Change, models.SET_NULL, null=True, related_name="+")
    is_undone = models.BooleanField(default=False)
    read = models.PositiveIntegerField(default=0, help_text="Units so far.")
    is_imported = models.BooleanField(default=False, help_text="Until it is, the memory has none of its units.")
    added = models.PositiveIntegerField(default=0)
    replaced = models.PositiveIntegerField(default=0)
    unchanged = models.PositiveIntegerField(default=0)
    skipped = models.PositiveIntegerField(default=0, help_text="Units that conflict with newer work in the memory.")
    conflicts = models.JSONField(default=list)  # the first of those, each a `conflicts.Conflict`
    languages = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def person(self) -> object:
        return self.memory.owner_id
