"""Exporting a document, and the page that says what to mend first."""

from django.contrib import messages
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from revision.accounts.requests import SignedInRequest
from revision.projects import access
from revision.projects.documents import exports
from revision.projects.pages.heading import heading
from translation.errors import UserError


@require_GET
def export(request: SignedInRequest, document_id: int) -> HttpResponseBase:
    member, document = access.document(request.user, document_id)
    language, keep_stale = request.GET.get("language", ""), request.GET.get("stale") == "keep"
    try:
        ready = exports.readiness(member, document, language)
        if ready.refusals or (ready.stale and not keep_stale):
            context = {"document": document, "ready": ready, "language": language}
            return render(request, "projects/export.html", heading(member) | context)
        return exports.download(member, document, language, keep_stale=keep_stale)
    except UserError as error:
        messages.error(request, str(error))
        return redirect("document", document_id)
