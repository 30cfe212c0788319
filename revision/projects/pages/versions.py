"""Uploading a new version of a document, its preview, and restoring an earlier one."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render

from revision.accounts.requests import SignedInRequest
from revision.actions import action
from revision.projects import access
from revision.projects.documents import versions
from revision.projects.documents.matching import Change
from revision.projects.models import Document, Membership, Right
from revision.projects.pages.forms import UploadForm
from revision.projects.pages.heading import heading
from translation.errors import UserError
from translation.formats.documents import SUFFIXES
from translation.text.changes import Run, changes

CHANGES_A_PAGE = 100


def index(request: SignedInRequest, document_id: int) -> HttpResponse:
    member, document = access.document(request.user, document_id)
    context: dict[str, Any] = {"document": document, "earlier": versions.earlier_versions(member, document)}
    if request.method == "POST":
        member.require(Right.REVISE)
        try:
            typed = UploadForm(request.POST, request.FILES).require_valid()
            if file := typed["file"]:
                return redirect("document", versions.upload(member, document, file.file, file.name, typed["column"]).pk)
            return redirect("document", versions.paste(member, document, typed["text"]).pk)
        except UserError as error:
            context |= {"refusal": error, "typed": request.POST}
    context["suffixes"] = ",".join(SUFFIXES)
    return render(
        request, "projects/versions.html", heading(member) | context, status=400 if "refusal" in context else 200
    )


@action
def propose(request: SignedInRequest, document_id: int) -> None:
    """Take an upload as a new version of the document that has its name."""
    member, preview = access.document(request.user, document_id)
    member.require(Right.REVISE)
    if namesake := versions.namesake(preview):
        versions.propose(member, namesake, preview)


@action
def restore(request: SignedInRequest, document_id: int, number: int) -> HttpResponse:
    versions.restore(*access.document(request.user, document_id), number)
    return redirect("document", document_id)


def differences(request: SignedInRequest, member: Membership, preview: Document, notice: str) -> dict[str, Any]:
    """Gather what the preview of a new version shows. Unchanged sentences are listed only when they are asked for."""
    found, kind = versions.changes_of(member, preview), request.GET.get("show", "")
    shown = [each for each in found if (each.kind == kind if kind else each.kind != "unchanged")]
    page = Paginator(shown, CHANGES_A_PAGE).get_page(request.GET.get("page"))
    rows = [(each.kind, _runs(each)) for each in page]
    notice = " ".join(filter(None, [notice, versions.notice_of(preview, found)]))
    return {"counts": versions.counts(found), "notice": notice, "page": page, "rows": rows, "show": kind}


def _runs(change: Change) -> list[Run]:
    before = change.known.wordings[0] if change.known else ""
    after = change.found.tagged or change.found.text if change.found else ""
    return changes(before, after) if change.kind == "changed" else [Run("kept", before or after)]
