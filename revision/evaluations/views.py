"""The evaluation pages."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods

from revision.accounts.requests import SignedInRequest
from revision.actions import action, refusals_in
from revision.evaluations import presentation, submissions
from revision.evaluations.forms import ErrorsForm, ScoringForm
from revision.evaluations.models import ErrorType, Scoring
from revision.jobs import lifecycle
from translation.errors import UserError

PAGE_SIZE = 50


@require_http_methods(["GET", "POST"])
def index(request: SignedInRequest) -> HttpResponse:
    form = ScoringForm(request.POST, request.FILES) if request.method == "POST" else ScoringForm()
    if form.is_valid():
        with refusals_in(form):
            return redirect("evaluations:evaluation", submissions.submit(request.user, **form.cleaned_data).pk)
    page = Paginator(submissions.owned_by(request.user).defer("findings"), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "show_optional": True}
    return render(request, "evaluations/index.html", context, status=400 if form.errors else 200)


@require_GET
def show(request: SignedInRequest, scoring_id: int) -> HttpResponse:
    scoring = _owned(request, scoring_id)
    problem = lifecycle.problem_of(scoring)
    standing = f"{scoring.is_active}-{scoring.scored}-{problem.code if problem else ''}"
    if request.htmx and request.GET.get("since") == standing:
        return HttpResponse(status=204)
    evaluation = scoring.evaluation
    context = {"scoring": scoring, "problem": problem, "standing": standing, "evaluation": evaluation}
    return render(
        request, "evaluations/evaluation.html", context | (presentation.tables(evaluation) if evaluation else {})
    )


@require_GET
def errors(request: SignedInRequest, scoring_id: int) -> HttpResponse:
    scoring = _owned(request, scoring_id)
    form = ErrorsForm(request.GET)
    if not form.is_valid():
        raise Http404
    system, error = form.cleaned_data["system"], form.cleaned_data["error"]
    try:
        page = Paginator(submissions.segments_with(scoring, system, error), PAGE_SIZE).get_page(request.GET.get("page"))
    except UserError as refusal:
        raise Http404 from refusal
    context = {
        "scoring": scoring,
        "system": scoring.systems[system],
        "error": ErrorType(error).label,
        "page": page,
        "segments": [(segment, presentation.texts(segment, system, scoring.language)) for segment in page],
    }
    return render(request, "evaluations/errors.html", context)


@require_GET
def download(request: SignedInRequest, scoring_id: int, kind: str) -> HttpResponseBase:
    scoring = _owned(request, scoring_id)
    try:
        return submissions.download(scoring, kind)
    except UserError:
        return redirect("evaluations:evaluation", scoring.pk)


@action
def retry(request: SignedInRequest, scoring_id: int) -> HttpResponse:
    lifecycle.resume(_owned(request, scoring_id))
    return redirect("evaluations:evaluation", scoring_id)


@action
def delete(request: SignedInRequest, scoring_id: int) -> HttpResponse:
    _owned(request, scoring_id).delete()
    return redirect("evaluations:index")


def _owned(request: SignedInRequest, scoring_id: int) -> Scoring:
    return get_object_or_404(submissions.owned_by(request.user), pk=scoring_id)
