"""Which rows the dashboard may count. Nothing in the trash counts, and no private check."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from revision.accounts.models import User
from revision.projects.access import memberships
from revision.projects.models import Document, Project, Right
from revision.reports.models import Outcome
from revision.studies.models import Guest, Judgement, Study


@dataclass(frozen=True)
class Selection:
    project_id: int | None = None
    viewer: User | None = None  # None for a command, whose user can read the database anyway

    @property
    def projects(self) -> QuerySet[Project]:
        projects = Project.objects.filter(deleted_at=None)
        return projects if self.project_id is None else projects.filter(pk=self.project_id)

    @property
    def documents(self) -> QuerySet[Document]:
        return Document.objects.filter(project__in=self.projects, deleted_at=None)

    @cached_property
    def readable_projects(self) -> list[int]:
        """Return the projects whose sentences the viewer may read."""
        if self.viewer is None:
            return list(self.projects.values_list("pk", flat=True))
        return [each.project_id for each in memberships(self.viewer) if Right.WORK in each.rights]

    @property
    def outcomes(self) -> QuerySet[Outcome]:
        # Naming what to leave out, which is usually nothing, lets the database read straight through the table.
        trashed = Document.objects.filter(Q(deleted_at__isnull=False) | Q(project__deleted_at__isnull=False))
        outcomes = Outcome.objects.exclude(document__in=list(trashed.values_list("pk", flat=True)))
        return outcomes if self.project_id is None else outcomes.filter(project=self.project_id)

    @property
    def judgements(self) -> QuerySet[Judgement]:
        return Judgement.objects.exclude(grade__rater__state=Guest.State.EXCLUDED).filter(
            output__study__kind=Study.Kind.SAMPLE,
            output__study__preview_of=None,
            output__item__sentence__document__in=self.documents,
        )
