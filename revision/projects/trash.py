"""Deleting a project or a document. It can be restored for some days, and then its text is erased."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from revision.checks.models import Check
from revision.engines.models import Scope, StoredTranslation
from revision.erasure import empty_database_log
from revision.jobs import lifecycle
from revision.projects.models import Document, Membership, Project, Question, Reanalysis, Right
from revision.projects.sentences.batches import delete_in_batches
from translation.errors import UserError

PREVIEW_LIFETIME = timedelta(days=1)


@transaction.atomic
def delete_project(member: Membership) -> None:
    member.require(Right.MANAGE)
    project = member.project
    Project.objects.filter(pk=project.pk).update(deleted_at=timezone.now())
    for document in project.documents.all():
        _stop_work_on(document)


def restore_project(member: Membership) -> None:
    member.require(Right.MANAGE)
    _restore(Project.objects.filter(pk=member.project_id))


def can_delete(member: Membership, document: Document) -> bool:
    return Right.MANAGE in member.rights or (Right.REVISE in member.rights and document.uploader_id == member.user_id)


@transaction.atomic
def delete_document(member: Membership, document: Document) -> None:
    """Move a document to the trash. A preview was never part of the project, and goes at once."""
    _require_can_delete(member, document)
    if document.stage == Document.Stage.PREVIEW:
        _erase(document)
    else:
        document.row.update(deleted_at=timezone.now())
        _stop_work_on(document)


def restore_document(member: Membership, document: Document) -> None:
    _require_can_delete(member, document)
    _restore(document.row)


def erased_at(deleted_at: datetime) -> datetime:
    return deleted_at + timedelta(days=settings.ORIKAESHI_TRASH_DAYS)


def empty() -> None:
    abandoned = Q(stage=Document.Stage.PREVIEW, created_at__lt=timezone.now() - PREVIEW_LIFETIME)
    due = _due()
    documents = list(Document.objects.filter(abandoned | Q(deleted_at__lt=due) | Q(project__deleted_at__lt=due)))
    for document in documents:
        _erase(document)
    projects = list(Project.objects.filter(deleted_at__lt=due))
    for project in projects:
        project.scope.delete()
    if documents or projects:
        empty_database_log()


def _due() -> datetime:
    return timezone.now() - timedelta(days=settings.ORIKAESHI_TRASH_DAYS)


def _restore(row: QuerySet[Any]) -> None:
    # Past that time, a worker may already have erased some of it.
    if not row.filter(deleted_at__gte=_due()).update(deleted_at=None):
        raise UserError(_("It is too late to restore this."))


def _require_can_delete(member: Membership, document: Document) -> None:
    member.require(Right.REVISE if can_delete(member, document) else Right.MANAGE)


def _stop_work_on(document: Document) -> None:
    lifecycle.stop(document.row)
    lifecycle.stop(Question.objects.filter(comment__sentence__document=document))
    lifecycle.stop(Reanalysis.objects.filter(sentence__document=document))
    Check.objects.filter(scope=document.scope_id).delete()


def _erase(document: Document) -> None:
    for version in document.versions.all():
        _erase(version)
    delete_in_batches(document.sentences.all())
    delete_in_batches(StoredTranslation.objects.filter(scope=document.scope_id))
    Scope.objects.filter(pk=document.scope_id).delete()
