"""What needs one person's attention, across their projects. It is read from the work itself, so it is never stale."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.translation import gettext_lazy as _

from revision.accounts.models import User
from revision.projects import access
from revision.projects.models import Comment, Correction, Document, Project, Question, Right, Sentence

SHOWN = 20
TITLES = {
    "answered": _("Answers to your questions"),
    "stopped": _("Documents whose analysis has stopped"),
    "commented": _("Comments and readers' questions"),
    "outdated": _("Revised since you corrected the translation"),
    "assigned": _("Assigned to you"),
    "review": _("Waiting for review"),
}


@dataclass
class Heap:
    kind: str
    rows: QuerySet[Any]

    @property
    def title(self) -> str:
        return str(TITLES[self.kind])

    @cached_property
    def count(self) -> int:
        return self.rows.count()

    @cached_property
    def first(self) -> list[Any]:
        return list(self.rows[:SHOWN])


def heaps(user: User) -> list[Heap]:
    """Only those that hold something."""
    members = list(access.memberships(user))
    if not members:
        return []

    def projects(right: Right) -> list[Project]:
        return [member.project for member in members if right in member.rights]

    def is_visible(sentence: str, right: Right) -> Exists:
        """Not a join, which SQLite would start from every sentence of the project."""
        live = Sentence.objects.filter(pk=OuterRef(sentence), document__deleted_at=None)
        return Exists(live.filter(project__in=projects(right)))

    answered = Question.objects.filter(is_visible("comment__sentence", Right.READ), comment__author=user, is_seen=False)
    comments = Comment.objects.filter(is_visible("sentence", Right.REVISE), is_resolved=False)
    corrections = Correction.objects.filter(is_visible("sentence", Right.WORK), author=user, is_latest=True)
    stopped = Document.objects.filter(project__in=projects(Right.REVISE), state=Document.State.FAILED, deleted_at=None)
    assigned = access.sentences_of(*projects(Right.WORK)).filter(assignee=user, state=Sentence.State.OPEN)
    revised = access.sentences_of(*projects(Right.APPROVE)).filter(state=Sentence.State.REVISED)
    found = [
        Heap("answered", answered.exclude(answer="").select_related("comment__sentence__document").order_by("pk")),
        Heap("stopped", stopped.exclude(fault="cancelled").select_related("project")),
        Heap(
            "commented",
            comments.exclude(author=user).select_related("sentence__document", "revision", "author", "question"),
        ),
        Heap(
            "outdated",
            corrections.exclude(text="")
            .filter(revision__lt=F("sentence__revision"))
            .select_related("sentence__document"),
        ),
        Heap("assigned", assigned.prefetch_related("document").order_by("rank", "pk")),
        Heap("review", revised.prefetch_related("document").order_by("rank", "pk")),
    ]
    return [heap for heap in found if heap.count]
