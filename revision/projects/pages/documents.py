"""A project's documents, and one document's preview, progress and export."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from revision.accounts.requests import SignedInRequest
from revision.actions import action
from revision.jobs import lifecycle
from revision.projects import access, trash
from revision.projects.documents import analysis, renewal, uploads, versions
from revision.projects.models import Document, Membership, Right
from revision.projects.pages.forms import UploadForm
from revision.projects.pages.heading import heading
from revision.projects.pages.versions import differences
from revision.projects.questions import readers
from revision.projects.sentences import queues
from translation.errors import UserError
from translation.formats.documents import SUFFIXES

DOCUMENTS_A_PAGE = 30


def index(request: SignedInRequest, project_id: int) -> HttpResponse:
    member = access.member(request.user, project_id)
    context: dict[str, Any] = {"suffixes": ",".join(SUFFIXES)}
    if request.method == "POST":
        try:
            return redirect("document", _add(member, **UploadForm(request.POST, request.FILES).require_valid()).pk)
        except UserError as error:
            context |= {"refusal": error, "typed": request.POST}
    context["page"] = Paginator(readers.documents(member), DOCUMENTS_A_PAGE).get_page(request.GET.get("page"))
    context["deleted"] = [each for each in readers.documents(member, deleted=True) if trash.can_delete(member, each)]
    if Right.WORK in member.rights:
        context["counts"] = queues.counts(member)
    return render(
        request, "projects/documents.html", heading(member) | context, status=400 if "refusal" in context else 200
    )


@require_GET
def show(request: SignedInRequest, document_id: int) -> HttpResponse:
    member, document = access.document(request.user, document_id)
    member.require(Right.WORK)
    context = heading(member) | {"document": document, "can_delete": trash.can_delete(member, document)}
    if document.stage == Document.Stage.PREVIEW:
        preview = uploads.preview(member, document)
        context |= preview._asdict() | {"namesake": versions.namesake(document)}
        context |= differences(request, member, document, preview.notice) if document.version_of else {}
        return render(request, "projects/preview.html", context)
    context["incoming"] = versions.incoming(document)
    context["problem"] = lifecycle.problem_of(document)
    if document.stage == Document.Stage.READY and not document.is_active:
        context |= {"waiting": analysis.waiting(document).count(), "estimates": analysis.estimates(document)}
        context |= {"underlined": queues.underlined(document), "kept_stale": renewal.approved_but_stale(document)}
        context["has_tags"] = document.sentences.exclude(tagged="").exists()
    return render(request, "projects/progress.html" if request.htmx else "projects/document.html", context)


@action
def accept(request: SignedInRequest, document_id: int) -> HttpResponse:
    return redirect("document", versions.accept(*access.document(request.user, document_id)).pk)


@action
def analyse(request: SignedInRequest, document_id: int) -> None:
    analysis.start(*access.document(request.user, document_id))


@action
def cancel(request: SignedInRequest, document_id: int) -> None:
    analysis.cancel(*access.document(request.user, document_id))


@action
def delete(request: SignedInRequest, document_id: int) -> HttpResponse:
    member, document = access.document(request.user, document_id)
    trash.delete_document(member, document)
    return (
        redirect("document", document.version_of_id)
        if document.version_of_id
        else redirect("project", member.project_id)
    )


@action
def restore(request: SignedInRequest, document_id: int) -> None:
    trash.restore_document(*access.document(request.user, document_id, deleted=True))


def _add(member: Membership, file: Any, column: str, title: str, text: str) -> Document:
    return uploads.upload(member, file.file, file.name, column) if file else uploads.paste(member, text, title)
