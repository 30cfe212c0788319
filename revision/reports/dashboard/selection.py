"""Which rows the dashboard may count: what the projects show now, and so nothing in the trash and no private check."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet

from revision.accounts.models import User
from revision.checks.models import AcceptedRewrite
from revision.projects.access import hidden_documents, memberships
from revision.projects.models import Document, Project, Revision, Right, Target, Translation
from revision.reports.models import Flag, Outcome
from revision.studies.models import Guest, Judgement, Study


@dataclass(frozen=True)
class Selection:
    project_id: int | None = None
    viewer: User | None = None  # None for a command
    first_day: date | None = None
    last_day: date | None = None

    @property
    def projects(self) -> QuerySet[Project]:
        projects = Project.objects.filter(deleted_at=None)
        return projects if self.project_id is None else projects.filter(pk=self.project_id)

    @property
    def documents(self) -> QuerySet[Document]:
        hidden = hidden_documents(list(self.projects.values_list("pk", flat=True)))
        return Document.objects.filter(project__in=self.projects).exclude(pk__in=hidden)

    @cached_property
    def readable_projects(self) -> list[int]:
        """Return the projects whose words the viewer may see: as a member, or because an owner has agreed."""
        own = [each.project_id for each in memberships(self.viewer) if Right.WORK in each.rights] if self.viewer else []
        return [*own, *self.projects.filter(shares_phrases=True).values_list("pk", flat=True)]

    @property
    def outcomes(self) -> QuerySet[Outcome]:
        """Return the outcomes of sentences whose latest translation is an engine's."""
        standing = Translation.objects.filter(
            sentence=OuterRef("sentence"),
            language=OuterRef("language"),
            revision=OuterRef("revision"),
            origin=Translation.Origin.ENGINE,
        )
        return Outcome.objects.filter(Exists(standing), self._is_shown("sentence", "language"), self._in_period("day"))

    @property
    def flags(self) -> QuerySet[Flag]:
        flags = Flag.objects.filter(self._is_shown("sentence", "language"))
        if period := self._in_period("created_at__date"):
            return flags.filter(Exists(Revision.objects.filter(period, sentence=OuterRef("sentence"), number=0)))
        return flags

    @property
    def rewrites(self) -> QuerySet[AcceptedRewrite]:
        """Return the rewrites that were accepted in projects' documents. One of a private check has no scope."""
        return AcceptedRewrite.objects.filter(self._in_period("day"), scope__in=self.documents.values("scope"))

    @property
    def judgements(self) -> QuerySet[Judgement]:
        return Judgement.objects.exclude(grade__rater__state=Guest.State.EXCLUDED).filter(
            self._is_shown("output__item__sentence", "output__study__target"),
            self._in_period("output__revised_at__date"),
            output__study__kind=Study.Kind.SAMPLE,
            output__study__preview_of=None,
        )

    def _is_shown(self, sentence: str, language: str) -> Q:
        """Select the rows whose sentence is in a live document, and whose language its project still has."""
        is_target = Target.objects.filter(project=OuterRef(f"{sentence}__project"), language=OuterRef(language))
        return Q(Exists(is_target), **{f"{sentence}__document__in": self.documents})

    def _in_period(self, day: str) -> Q:
        bounds = {f"{day}__gte": self.first_day, f"{day}__lte": self.last_day}
        return Q(**{lookup: bound for lookup, bound in bounds.items() if bound})
