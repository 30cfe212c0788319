"""Finding a thing together with the user's membership of its project. To anyone else, it does not exist."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from revision.accounts.models import User
from revision.memories.access import Level, Share
from revision.projects.models import Attachment, Comment, Document, Membership, Project, Question, Right, Sentence


def memberships(user: User, *, deleted: bool = False) -> QuerySet[Membership]:
    return user.memberships.filter(project__deleted_at__isnull=not deleted).select_related("project__scope")


def member(user: User, project_id: int, *, deleted: bool = False) -> Membership:
    return get_object_or_404(memberships(user, deleted=deleted), project_id=project_id)


def document(user: User, document_id: int, *, deleted: bool = False) -> tuple[Membership, Document]:
    # Of a document's other versions, only the preview of a new one can be opened.
    shown = Q(version_of=None) | Q(stage=Document.Stage.PREVIEW, version_of__deleted_at=None)
    found = get_object_or_404(Document, shown, pk=document_id, deleted_at__isnull=not deleted)
    membership = member(user, found.project_id)
    found.project = membership.project
    return membership, found


def sentence(user: User, sentence_id: int) -> tuple[Membership, Sentence]:
    found = get_object_or_404(Sentence, pk=sentence_id)
    membership, found.document = document(user, found.document_id)
    if found.document.stage != Document.Stage.READY:
        raise Http404
    found.project = membership.project
    return membership, found


def comment(user: User, comment_id: int) -> tuple[Membership, Comment]:
    found = get_object_or_404(Comment, pk=comment_id)
    membership, found.sentence = sentence(user, found.sentence_id)
    return membership, found


def own_question(user: User, comment_id: int) -> tuple[Document, Question]:
    """Find a question that the user asked, and its document, even if a new version has dropped its sentence."""
    found = get_object_or_404(Question, comment=comment_id, comment__author=user)
    home = found.comment.sentence.document
    return document(user, home.version_of_id or home.pk)[1], found


def shared_memories(user: User) -> list[Share]:
    """List the memories that a user reaches through their projects.

    Whoever sees the source may search. Whoever approves may also mend the memory that approvals go into.
    """
    members = {each.project_id: each for each in memberships(user) if Right.WORK in each.rights}
    shares = []
    for attachment in Attachment.objects.filter(project__in=members):
        member = members[attachment.project_id]
        level = Level.EDIT if attachment.is_written and Right.APPROVE in member.rights else Level.SEARCH
        shares.append(Share(attachment.memory_id, level, member.project_id, member.project.name))
    return shares


def projects_to_save_in(user: User, source: str) -> list[Membership]:
    """List the projects in this source language that the user may add a checked message to, the newest first."""
    members = memberships(user).filter(project__source=source).order_by("-pk")
    return [member for member in members if Right.REVISE in member.rights]


def sentences_of(project: Project) -> QuerySet[Sentence]:
    # A list, so that the usual empty one costs the query nothing.
    return Sentence.objects.filter(project=project).exclude(document__in=list(hidden_documents([project.pk])))


def hidden_documents(project_ids: Collection[int]) -> QuerySet[Document, int]:
    """Return the ids of the documents that are deleted, still being imported, or other versions of one."""
    documents = Document.objects.filter(project__in=project_ids)
    return documents.exclude(deleted_at=None, stage=Document.Stage.READY).values_list("pk", flat=True)
