"""The list of a project's stale documents, and the button that analyses them all."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from revision.accounts.requests import SignedInRequest
from revision.actions import action
from revision.projects import access
from revision.projects.documents import analysis, renewal
from revision.projects.pages.heading import heading


@require_GET
def show(request: SignedInRequest, project_id: int) -> HttpResponse:
    """List the stale documents, apart from the project's page so that the page never waits for the count."""
    member = access.member(request.user, project_id)
    stale = [(each, count, analysis.estimates(each)) for each, count in renewal.stale_documents(member).items()]
    return render(request, "projects/stale.html", heading(member) | {"stale": stale})


@action
def renew(request: SignedInRequest, project_id: int) -> None:
    renewal.renew(access.member(request.user, project_id))
