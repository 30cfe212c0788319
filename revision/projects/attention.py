"""What needs one person's attention, across their projects. It is read from the work itself, so it is never stale.

`heaps` is the way in, and `_rows` holds every rule about what reaches whom.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.db import connection
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import Http404
from django.utils.translation import gettext_lazy as _

from revision.accounts.models import User
from revision.projects import access
from revision.projects.models import Comment, Correction, Document, Membership, Question, Review, Right, Sentence
from revision.projects.models.projects import RIGHTS

SHOWN = 20
TITLES = {
    "answered": _("Answers to your questions"),
    "stopped": _("Documents whose analysis has stopped"),
    "commented": _("Comments and readers' questions"),
    "reopened": _("Reopened by a reviewer"),
    "outdated": _("Revised since you corrected the translation"),
    "assigned": _("Assigned to you"),
    "review": _("Waiting for review"),
}

Roles = tuple[tuple[int, str], ...]  # each project's id, and the person's role in it


@dataclass
class Heap:
    kind: str
    rows: QuerySet[Any]
    count: int
    page: int = 1

    @property
    def title(self) -> str:
        return str(TITLES[self.kind])

    @cached_property
    def first(self) -> list[Any]:
        return list(self.rows[(self.page - 1) * SHOWN : self.page * SHOWN])


def heaps(user: User, page: int = 1) -> list[Heap]:
    """Gather what needs this person's attention, in a heap for each kind that has something."""
    roles = _roles(user)
    found = zip(_rows(user.pk, roles).items(), _counts(user.pk, roles), strict=True)
    return [Heap(kind, rows, count, page) for (kind, rows), count in found if count]


def heap(user: User, kind: str) -> Heap:
    """Return one kind of heap, even if it is empty."""
    if kind not in TITLES:
        raise Http404
    return next((each for each in heaps(user) if each.kind == kind), Heap(kind, Sentence.objects.none(), 0))


def total(user: User) -> int:
    return sum(_counts(user.pk, _roles(user)))


def waiting(members: Iterable[Membership]) -> dict[str, set[int]]:
    """Return the ids of what needs the attention of any of these members, for each kind of heap."""
    found: dict[str, set[int]] = {kind: set() for kind in TITLES}
    for member in members:
        for kind, rows in _rows(member.user_id, ((member.project_id, member.role),)).items():
            found[kind].update(rows.order_by().values_list("pk", flat=True))
    return found


def _roles(user: User) -> Roles:
    return tuple(access.memberships(user).order_by("project").values_list("project", "role"))


def _counts(user_id: int, roles: Roles) -> Sequence[int]:
    if not roles:
        return []
    with connection.cursor() as cursor:
        cursor.execute(*_counting_query(user_id, roles))
        return cursor.fetchone()


@lru_cache(maxsize=512)
def _counting_query(user_id: int, roles: Roles) -> tuple[str, list[Any]]:
    """Build the query that counts every heap.

    Every page asks, and building the SQL takes far longer than running it. Only the SQL is kept, never a count.
    """
    queries = [rows.order_by().values("pk").query.sql_with_params() for rows in _rows(user_id, roles).values()]
    columns = ", ".join(f"(SELECT COUNT(*) FROM ({sql}) AS heap)" for sql, _parameters in queries)
    return f"SELECT {columns}", [each for _sql, parameters in queries for each in parameters]


def _rows(user_id: int, roles: Roles) -> dict[str, QuerySet[Any]]:
    """Return a query for each kind of heap that the roles allow."""

    def projects(right: Right) -> list[int]:
        return [project_id for project_id, role in roles if right in RIGHTS[role]]

    def is_visible(sentence: str, right: Right) -> Exists:
        """Test for a sentence that the person may see.

        It is not a join, which SQLite would start from every sentence.
        """
        live = Sentence.objects.filter(pk=OuterRef(sentence), document__deleted_at=None)
        return Exists(live.filter(project__in=projects(right), document__stage=Document.Stage.READY))

    def sentences(right: Right) -> QuerySet[Sentence]:
        found = Sentence.objects.filter(project__in=projects(right)).prefetch_related("document")
        return found.exclude(document__in=access.hidden_documents(projects(right))).order_by(*Sentence.WORST_FIRST)

    # An answer still reaches its reader when a new version has left the sentence with an earlier one.
    readable = Sentence.objects.filter(pk=OuterRef("comment__sentence"), project__in=projects(Right.READ))
    readable = readable.filter(document__deleted_at=None, document__version_of__deleted_at=None)
    questions = Question.objects.filter(Exists(readable), comment__author=user_id)
    answered = questions.filter(is_seen=False).exclude(answer="").order_by("pk")
    failed = Document.objects.filter(project__in=projects(Right.REVISE), state=Document.State.FAILED, deleted_at=None)
    # A comment reaches all who revise, and any reviewer who has had a hand in its sentence.
    is_involved = Q(Exists(Sentence.objects.filter(pk=OuterRef("sentence"), assignee=user_id)))
    for model in (Comment, Correction, Review):
        is_involved |= Q(Exists(model.objects.filter(sentence=OuterRef("sentence"), author=user_id)))
    comments = Comment.objects.filter(is_visible("sentence", Right.WORK), is_resolved=False).exclude(author=user_id)
    comments = comments.filter(Q(is_visible("sentence", Right.REVISE)) | is_involved)
    # A reopening reaches the person whose work it sends back, or else all who revise, until the sentence is mended.
    reopened = Review.objects.filter(
        is_visible("sentence", Right.REVISE),
        Q(addressee=user_id) | Q(addressee=None),
        Exists(Sentence.objects.filter(pk=OuterRef("sentence"), state=Sentence.State.OPEN)),
        ~Exists(Review.objects.filter(sentence=OuterRef("sentence"), pk__gt=OuterRef("pk"))),
        decision=Review.Decision.REOPENED,
    ).exclude(author=user_id)
    corrections = Correction.objects.filter(is_visible("sentence", Right.WORK), author=user_id, is_latest=True)
    outdated = corrections.exclude(text="").filter(revision__lt=F("sentence__revision"))
    kinds: dict[str, tuple[Right, QuerySet[Any]]] = {
        "answered": (
            Right.READ,
            answered.select_related("comment__sentence__document").prefetch_related("replies__author"),
        ),
        "stopped": (Right.REVISE, failed.exclude(fault="cancelled").select_related("project")),
        "commented": (Right.WORK, comments.select_related("sentence__document", "revision", "author", "question")),
        "reopened": (Right.REVISE, reopened.select_related("sentence__document", "author")),
        "outdated": (Right.WORK, outdated.select_related("sentence__document")),
        "assigned": (Right.WORK, sentences(Right.WORK).filter(assignee=user_id, state=Sentence.State.OPEN)),
        "review": (Right.APPROVE, sentences(Right.APPROVE).filter(state=Sentence.State.REVISED)),
    }
    return {kind: rows for kind, (right, rows) in kinds.items() if projects(right)}
