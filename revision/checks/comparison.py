"""The page that puts one sentence through several engines, side by side."""

from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from revision.accounts.models import User
from revision.accounts.requests import SignedInRequest
from revision.checks import presentation, submissions
from revision.checks.forms import ComparisonForm
from revision.checks.models import CheckedSentence
from revision.engines import catalog
from revision.jobs import lifecycle
from translation.errors import UserError


def start(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        # The link names a sentence by its id, which keeps the text out of logs.
        wanted = request.GET.get("sentence", "")
        own = CheckedSentence.objects.filter(parent__owner=request.user, parent__scope=None)
        own = own.filter(pk=int(wanted) if wanted.isdecimal() else 0)
        text, *route = own.values_list("text", "parent__source", "parent__target").first() or [""]
        return render(request, "compare/page.html", _form(text, " ".join(route)))
    form, chosen = ComparisonForm(request.POST), request.POST.getlist("engines")
    try:
        return redirect("comparison", _compare(request.user, chosen, **form.require_valid()))
    except UserError as error:
        context = _form(request.POST.get("text", ""), request.POST.get("route", ""), chosen) | {"refusal": error}
        return render(request, "compare/page.html", context, status=400)


@require_GET
def show(request: SignedInRequest, comparison: UUID) -> HttpResponse:
    group = list(request.user.checks.filter(comparison=comparison).order_by("created_at"))
    if not group:
        raise Http404
    engines = catalog.all_engines()
    columns: list[dict[str, Any]] = [
        {
            "problem": lifecycle.problem_of(check),
            "check": check,
            "engine": engines.get(check.engine),
            "sentence": presentation.shown(check)[0],
        }
        for check in group
    ]
    is_active = any(check.is_active for check in group)
    scored = [column for column in columns if column["sentence"].row.is_done]
    for column in scored if not is_active else ():
        column["is_best"] = _is_best(column, scored)
    context = {"columns": columns, "is_active": is_active}
    if request.htmx:
        return render(request, "compare/columns.html", context)
    form = _form(group[0].text, f"{group[0].source} {group[0].target}", [check.engine for check in group])
    return render(request, "compare/page.html", context | form)


def _is_best(column: dict[str, Any], scored: list[dict[str, Any]]) -> bool:
    """It must beat another translation, and not merely outlast an engine that gave none. One that fails never wins."""
    merits = list(map(_merit, scored))
    return column["sentence"].row.analysis["verdict"] != "failed" and _merit(column) == max(merits) > min(merits)


def _merit(column: dict[str, Any]) -> tuple[float, float]:
    """Rank an engine's column. Whole sentences often tie at 0, and then the one whose parts survive better wins."""
    analysis = column["sentence"].row.analysis
    return analysis["score"], analysis["cover_score"]


@transaction.atomic
def _compare(owner: User, engines: list[str], text: str, route: str) -> UUID:
    source, _space, target = route.partition(" ")
    if len(set(engines)) < 2:
        raise UserError(_("Choose at least two engines."))
    comparison = uuid4()
    for engine in dict.fromkeys(engines):
        check = submissions.submit(owner, text, engine=engine, source=source, target=target, comparison=comparison)
        if check.sentences.count() > 1:
            raise UserError(_("Compare one sentence at a time."))
    return comparison


def _form(text: str, route: str, chosen: list[str] | None = None) -> dict[str, Any]:
    engines = list(catalog.all_engines().values())
    routes = {" ".join(each): each for engine in engines for each in engine.routes}
    route = route or next(iter(routes))
    if chosen is None:
        # Sending text away is never ticked for the user.
        chosen = [engine.name for engine in engines if routes.get(route) in engine.routes and not engine.destinations]
    return {"text": text, "route": route, "routes": routes, "engines": engines, "chosen": chosen}
