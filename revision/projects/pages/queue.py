"""The queue of sentences, and what can be done to many at once."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET

from revision.accounts.requests import SignedInRequest
from revision.actions import action
from revision.projects import access, members
from revision.projects.pages.forms import BulkForm, FilterForm
from revision.projects.pages.heading import heading
from revision.projects.pages.results import entries
from revision.projects.pages.sentences import onward
from revision.projects.questions import readers
from revision.projects.sentences import queues, reviews

SENTENCES_A_PAGE = 40
DOCUMENTS_OFFERED = 200


@require_GET
def show(request: SignedInRequest, project_id: int) -> HttpResponse:
    member = access.member(request.user, project_id)
    form = FilterForm(request.GET)
    found = queues.with_results(queues.sentences(member, form.filters()))
    page = Paginator(found, SENTENCES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "page": page,
        "entries": entries(member.project, page),
        "documents": readers.documents(member).only("name", "project")[:DOCUMENTS_OFFERED],
        "workers": members.workers_of(member),
    }
    return render(request, "projects/queue.html", heading(member) | context)


@action
def act(request: SignedInRequest, project_id: int) -> HttpResponse | None:
    member = access.member(request.user, project_id)
    typed = BulkForm(request.POST).require_valid()
    if left := len(typed["seen"]) - reviews.act(member, **typed):
        message = ngettext(
            "%(count)s sentence has changed since you saw it, and was left as it is.",
            "%(count)s sentences have changed since you saw them, and were left as they are.",
            left,
        )
        messages.error(request, message % {"count": left})
        return None
    return redirect(address) if (address := onward(request, member)) else None
