from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from revision.engines.sealed_fields import Locked, SealedAddressField, SealedField
from revision.jobs.models import Job
from revision.jobs.queues import CHECKS
from translation.engines.base import EngineError
from translation.engines.complaints import Complaint
from translation.engines.services import SERVICES, Service, ServiceSettings

FOLDER, DIRECTED, CHAINED = "folder", "directed", "chained"
FORMALITIES = {"": _("As the service chooses"), "formal": _("Formal"), "informal": _("Informal")}


def engine_kinds() -> dict[str, object]:
    return {
        **{name: _(service.label) for name, service in SERVICES.items()},
        FOLDER: _("Models in a folder"),
        DIRECTED: _("One engine there, another back"),
        CHAINED: _("Two engines chained through English"),
    }


class ConfiguredEngine(models.Model):
    name = models.SlugField(_("Name"), max_length=40, unique=True)
    kind = models.CharField(max_length=20, choices=engine_kinds)
    languages = models.JSONField(default=list, help_text="The source language, then its targets.")
    is_default = models.BooleanField(_("Use it by default"), default=False)
    # serialize=False keeps the secrets out of `dumpdata`. An address may hold a password.
    url = SealedAddressField(_("Address"), max_length=500, blank=True, serialize=False)
    key = SealedField(_("Key"), max_length=1000, blank=True, serialize=False)
    region = models.CharField(_("Region"), max_length=100, blank=True)
    model = models.CharField(_("Model"), max_length=200, blank=True)
    formality = models.CharField(_("Formality"), max_length=10, choices=FORMALITIES, blank=True)
    folder = models.CharField(_("Folder"), max_length=1000, blank=True)
    first = models.CharField(max_length=40, blank=True, help_text="The name of a combination's first engine.")
    second = models.CharField(max_length=40, blank=True)
    monthly_budget = models.PositiveBigIntegerField(_("Characters a month"), null=True, blank=True)
    proposes_rewrites = models.BooleanField(_("Let writers ask it for rewrites"), default=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_locked(self) -> bool:
        return isinstance(self.key, Locked) or isinstance(self.url, Locked)

    def require_unlocked(self) -> None:
        if self.is_locked:
            raise EngineError("missing", Complaint.LOCKED_KEY.about(engine=self.name))

    def service(self) -> Service:
        service = SERVICES[self.kind](ServiceSettings(self.url, self.key, self.region, self.model, self.formality))
        service.timeout = settings.ORIKAESHI_ENGINE_TIMEOUT or service.timeout
        return service


class EngineTrial(Job):
    """The last test of an engine: one sentence there and back, for each of its target languages."""

    WORK, QUEUE = "revision.engines.trials.run_trial", CHECKS

    engine = models.OneToOneField(ConfiguredEngine, on_delete=models.CASCADE, related_name="last_trial")
    texts = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Trial of {self.engine_id}"

    @property
    def person(self) -> object:
        return f"engine {self.engine_id}"  # so that one that hangs holds up the test of no other


class Spending(models.Model):
    engine = models.ForeignKey(ConfiguredEngine, on_delete=models.CASCADE, related_name="spending")
    month = models.DateField()
    characters = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["engine", "month"], name="one_total_a_month")]

    def __str__(self) -> str:
        return f"{self.month:%Y-%m}: {self.characters}"


class Scope(models.Model):
    """A project, or a document within one, as the owner of stored text. Deleting it deletes that text."""

    parent = models.ForeignKey("self", null=True, on_delete=models.CASCADE, related_name="+")
    keeps_text_here = models.BooleanField(default=False, help_text="Forbids engines that send text away.")

    def __str__(self) -> str:
        return f"Scope {self.pk}"

    @property
    def allows_sending(self) -> bool:
        return not self.keeps_text_here and (self.parent is None or self.parent.allows_sending)


class StoredTranslation(models.Model):
    """An engine's translation of one text.

    It belongs to the person or the scope that asked for it, or with neither to the command line.
    """

    digest = models.CharField(primary_key=True, max_length=64, help_text="Of the owner, the signature and the text.")
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="+")
    scope = models.ForeignKey(Scope, null=True, on_delete=models.CASCADE, related_name="+")
    translation = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest
