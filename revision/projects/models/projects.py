from enum import StrEnum, auto

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from revision.accounts.models import Secret
from revision.engines.models import Scope


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    REVISER = "reviser", _("Reviser")
    REVIEWER = "reviewer", _("Reviewer")
    READER = "reader", _("Reader")


class Right(StrEnum):
    READ = auto()  # read translations, and ask about them
    WORK = auto()  # see the source and the queue; comment, correct, assign and export
    REVISE = auto()  # add documents, analyse them and change the source
    APPROVE = auto()
    MANAGE = auto()  # settings, glossary, members and deletion


RIGHTS: dict[str, set[Right]] = {
    Role.OWNER: set(Right),
    Role.REVISER: {Right.READ, Right.WORK, Right.REVISE},
    Role.REVIEWER: {Right.READ, Right.WORK, Right.APPROVE},
    Role.READER: {Right.READ},
}


class Project(models.Model):
    name = models.CharField(max_length=100)
    source = models.CharField(max_length=24)
    measure = models.CharField(max_length=20)
    threshold = models.FloatField()
    match_threshold = models.PositiveSmallIntegerField(
        default=70, help_text="The lowest score of a match that is shown."
    )
    shares_phrases = models.BooleanField(
        default=False, help_text="The dashboard may show its flagged expressions and accepted rewrites to non-members."
    )
    scope = models.OneToOneField(Scope, on_delete=models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    deleted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def engine_names(self) -> dict[str, str]:
        """Return the name of each target language's engine."""
        return {target.language: target.engine for target in self.targets.all()}

    @cached_property
    def languages(self) -> list[str]:
        return list(self.engine_names)


class Target(models.Model):
    """A language that a project translates into, and its engine.

    Translations name their language, not this row, so removing it loses nothing.
    """

    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="targets")
    language = models.CharField(max_length=24)
    engine = models.CharField(max_length=40)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["project", "language"], name="one_engine_a_language")]

    def __str__(self) -> str:
        return f"{self.language} by {self.engine}"


class Term(models.Model):
    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="terms")
    text = models.TextField()
    translations = models.JSONField(default=dict, help_text="By language. In any other, the term is kept as it is.")

    class Meta:
        ordering = ["text"]
        constraints = [models.UniqueConstraint(fields=["project", "text"], name="one_entry_a_term")]

    def __str__(self) -> str:
        return self.text


class Membership(models.Model):
    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    language = models.CharField(max_length=24, blank=True, help_text="The one that they read translations in.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_a_project")]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"

    @property
    def rights(self) -> set[Right]:
        return RIGHTS[self.role]

    def require(self, right: Right) -> None:
        if right not in self.rights:
            raise PermissionDenied


class Invitation(Secret):
    project = models.ForeignKey(Project, on_delete=models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role)
    language = models.CharField(max_length=24, blank=True)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Invitation to {self.project}"
