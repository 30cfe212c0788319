"""The queue of sentences, and what can be done to many at once."""

from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import ngettext_lazy
from django.views.decorators.http import require_GET

from revision.accounts.requests import SignedInRequest
from revision.actions import action
from revision.projects import access, members
from revision.projects.pages.forms import BulkForm, FilterForm
from revision.projects.pages.heading import heading
from revision.projects.pages.results import entries
from revision.projects.questions import readers
from revision.projects.sentences import queues, reviews

SENTENCES_A_PAGE = 40
DOCUMENTS_OFFERED = 200
LEFT = {
    "changed": ngettext_lazy(
        "%(count)s sentence has changed since you saw it, and was left as it is.",
        "%(count)s sentences have changed since you saw them, and were left as they are.",
        "count",
    ),
    "untranslated": ngettext_lazy(
        "%(count)s sentence has no translation yet, and was not approved.",
        "%(count)s sentences have no translation yet, and were not approved.",
        "count",
    ),
    "outdated": ngettext_lazy(
        "%(count)s sentence has a correction of an earlier text, and was not approved.",
        "%(count)s sentences have a correction of an earlier text, and were not approved.",
        "count",
    ),
}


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
def act(request: SignedInRequest, project_id: int) -> None:
    left = reviews.act(access.member(request.user, project_id), **BulkForm(request.POST).require_valid())
    for reason, count in Counter(left.values()).items():
        messages.error(request, LEFT[reason] % {"count": count})
