"""The administrators' pages for engines."""

from typing import Any

from django.contrib import messages
from django.db.models import Q, Sum
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from revision.accounts.requests import SignedInRequest, administrators_only
from revision.engines import catalog
from revision.engines.budgets import this_month
from revision.engines.forms import EngineForm
from revision.engines.models import ConfiguredEngine, engine_kinds
from revision.engines.trials import request_trial
from revision.jobs import lifecycle


@administrators_only
def list_engines(request: SignedInRequest) -> HttpResponse:
    rows = [_describe(choice) for choice in catalog.all_engines().values()]
    return render(request, "engines/list.html", {"rows": rows, "kinds": engine_kinds()})


@administrators_only
def show_trial(request: SignedInRequest, name: str) -> HttpResponse:
    choice = catalog.find(get_object_or_404(ConfiguredEngine, name=name).name)
    return render(request, "engines/card.html", {"row": _describe(choice)})


@administrators_only
@sensitive_post_parameters("key", "url", "typed_key")
def add_engine(request: SignedInRequest, kind: str) -> HttpResponse:
    if kind not in engine_kinds():
        raise Http404
    return _edit(request, ConfiguredEngine(kind=kind))


@administrators_only
@sensitive_post_parameters("key", "url", "typed_key")
def edit_engine(request: SignedInRequest, name: str) -> HttpResponse:
    return _edit(request, get_object_or_404(ConfiguredEngine, name=name))


@administrators_only
@require_POST
def test_engine(request: SignedInRequest, name: str) -> HttpResponse:
    request_trial(get_object_or_404(ConfiguredEngine, name=name))
    return redirect("engines")


@administrators_only
@require_POST
def remove_engine(request: SignedInRequest, name: str) -> HttpResponse:
    if user := ConfiguredEngine.objects.filter(Q(first=name) | Q(second=name)).first():
        messages.error(request, _("%(other)s is made with this engine. Remove that first.") % {"other": user.name})
    else:
        ConfiguredEngine.objects.filter(name=name).delete()
    return redirect("engines")


def _edit(request: SignedInRequest, engine: ConfiguredEngine) -> HttpResponse:
    form = EngineForm(request.POST or None, engine)
    if not form.is_valid():
        return render(request, "engines/form.html", {"form": form, "kind": engine.get_kind_display()})
    request_trial(form.save())
    return redirect("engines")


def _describe(choice: catalog.EngineChoice) -> dict[str, Any]:
    """Gather everything that the page may show, and no secret."""
    row: dict[str, Any] = {"choice": choice, "is_default": choice.name == catalog.find().name}
    if configured := choice.configured:
        trial = getattr(configured, "last_trial", None)
        row |= {"languages": configured.languages, "trial": trial, "problem": trial and lifecycle.problem_of(trial)}
        if not (choice.parts or choice.folder):
            row["budget"] = configured.monthly_budget
            row["spending"] = configured.spending.aggregate(
                total=Sum("characters", default=0),
                this_month=Sum("characters", filter=Q(month=this_month()), default=0),
            )
    return row
