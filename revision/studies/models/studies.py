import uuid

from django.conf import settings
from django.db import models
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from revision.engines.models import Scope
from revision.jobs.models import Job
from revision.jobs.queues import BULK
from revision.projects.models import Project, Sentence
from revision.studies.models.design import Design


class Study(Job, Design):
    """One design and one round of grading. Its job prepares its items, translates answers, and deals its cards."""

    WORK, QUEUE = "revision.studies.preparation.advance_study", BULK

    class Kind(models.TextChoices):
        REVISION = "revision", _("Revision study")
        SAMPLE = "sample", _("A project's sentences, before and after")
        SYSTEMS = "systems", _("Several systems' output")

    class Stage(models.TextChoices):
        DRAFT = "draft", _("Draft")
        PREPARING = "preparing", _("Preparing")
        REVISING = "revising", _("Open to participants")  # only a revision study has this stage
        DEALING = "dealing", _("Preparing the grading")
        GRADING = "grading", _("Open to raters")
        CLOSED = "closed", _("Closed")

    name = models.CharField(_("Name"), max_length=100)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.REVISION)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.DRAFT)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.SET_NULL, related_name="+")
    project = models.ForeignKey(
        Project, null=True, on_delete=models.SET_NULL, related_name="studies", help_text="Where its items came from."
    )
    scope = models.OneToOneField(Scope, on_delete=models.CASCADE, related_name="+")
    preview_of = models.ForeignKey(
        "self", null=True, on_delete=models.CASCADE, related_name="previews", help_text="Set on a throwaway copy."
    )
    frozen = models.JSONField(null=True, help_text="From launch on: the design, its notes, sentences and signatures.")
    instruments = models.JSONField(default=dict, help_text="The signatures that its results must have, by their use.")
    amendments = models.JSONField(default=list, help_text="Each time that it went on with other instruments.")
    drift = models.TextField(blank=True, help_text="The signatures that a worker found changed since launch.")
    key = models.UUIDField(default=uuid.uuid4, unique=True, help_text="Signed, it makes the open links.")
    arrivals = models.PositiveIntegerField(default=0, help_text="Numbers the pseudonyms, so that none is used twice.")
    rater_arrivals = models.PositiveIntegerField(default=0)
    withdrawals = models.PositiveIntegerField(default=0, help_text="Participants and raters together.")
    created_at = models.DateTimeField(auto_now_add=True)
    launched_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def person(self) -> object:
        return self.owner_id

    def lock(self) -> None:
        """Read the study afresh, and hold its stage, slots and cards until the transaction ends."""
        try:
            self.refresh_from_db(from_queryset=Study.objects.select_for_update(no_key=True))
        except Study.DoesNotExist:
            raise Http404 from None

    @property
    def is_revision(self) -> bool:
        return self.kind == self.Kind.REVISION

    @property
    def has_participants(self) -> bool:
        """A revision study has them, unless it is a preview of the raters' pages."""
        return self.is_revision and self.slots > 0

    def consent_for(self, role: str) -> str:
        """Return a role's consent text. Where raters are the only guests, `consent` is theirs."""
        return self.rater_consent if role == "rater" and self.is_revision else self.consent

    @property
    def sentences(self) -> "models.QuerySet[Item]":
        return self.items.filter(is_practice=False)

    @property
    def systems(self) -> list[str]:
        return list(self.outputs.exclude(system="").order_by("system").values_list("system", flat=True).distinct())

    @property
    def practice(self) -> "models.QuerySet[Item]":
        return self.items.filter(is_practice=True)


class Item(models.Model):
    """A source sentence as it was before anyone revised it."""

    study = models.ForeignKey(Study, on_delete=models.CASCADE, related_name="items", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1, in the order given.")
    text = models.TextField()
    reference = models.TextField(blank=True, help_text="A person's translation, which only raters see.")
    is_practice = models.BooleanField(default=False, help_text="Never graded, and no part of any result.")
    sentence = models.ForeignKey(
        Sentence, null=True, on_delete=models.CASCADE, related_name="+", help_text="Set in a project's sample."
    )
    analysis = models.JSONField(null=True, help_text="Made once at launch, so that all participants see the same.")
    suggestions = models.JSONField(default=list)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["study", "is_practice", "number"], name="one_item_a_number")]

    def __str__(self) -> str:
        return self.text
