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
from revision.engines import catalog
from revision.projects import checks, intake, presentation
from revision.projects.forms import ComparisonForm
from revision.projects.models import CheckedSentence
from translation.errors import UserError


def start(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        # The link names a sentence by its id, which keeps the text out of logs.
        wanted = request.GET.get("sentence", "")
        own = CheckedSentence.objects.filter(parent__owner=request.user, pk=int(wanted) if wanted.isdecimal() else 0)
        return render(request, "compare/page.html", _form(own.values_list("text", flat=True).first() or ""))
    form, chosen = ComparisonForm(request.POST), request.POST.getlist("engines")
    try:
        return redirect("comparison", _compare(request.user, chosen, **form.require_valid()))
    except UserError as error:
        context = _form(request.POST.get("text", ""), request.POST.get("target", ""), chosen) | {"refusal": error}
        return render(request, "compare/page.html", context, status=400)


@require_GET
def show(request: SignedInRequest, comparison: UUID) -> HttpResponse:
    group = list(request.user.checks.filter(comparison=comparison).order_by("created_at"))
    if not group:
        raise Http404
    engines = catalog.checking_engines()
    columns: list[dict[str, Any]] = [
        {
            "problem": checks.problem_of(check),
            "check": check,
            "engine": engines.get(check.engine),
            "sentence": presentation.shown(check)[0],
        }
        for check in group
    ]
    is_active = any(check.is_active for check in group)
    scored = [column for column in columns if column["sentence"].row.is_done]
    if not is_active and scored:
        best = max(map(_merit, scored))
        for column in scored:
            column["is_best"] = any(best) and _merit(column) == best
    context = {"columns": columns, "is_active": is_active}
    if request.htmx:
        return render(request, "compare/columns.html", context)
    form = _form(group[0].text, group[0].target, [check.engine for check in group])
    return render(request, "compare/page.html", context | form)


def _merit(column: dict[str, Any]) -> tuple[float, float]:
    """Whole sentences often tie at 0, and then the one whose parts survive better wins."""
    analysis = column["sentence"].row.analysis
    return analysis["score"], analysis["cover_score"]


@transaction.atomic
def _compare(owner: User, engines: list[str], text: str, target: str) -> UUID:
    if len(intake.sentences_of_message(text, owner.terms)) > 1:
        raise UserError(_("Compare one sentence at a time."))
    if len(set(engines)) < 2:
        raise UserError(_("Choose at least two engines."))
    comparison = uuid4()
    for engine in dict.fromkeys(engines):
        checks.submit(owner, text, engine=engine, target=target, comparison=comparison)
    return comparison


def _form(text: str, target: str = "en", chosen: list[str] | None = None) -> dict[str, Any]:
    engines = list(catalog.checking_engines().values())
    if chosen is None:
        # Sending text away is never ticked for the user.
        chosen = [engine.name for engine in engines if target in engine.targets and not engine.destinations]
    targets = list(dict.fromkeys(language for engine in engines for language in engine.targets))
    return {"text": text, "target": target, "targets": targets, "engines": engines, "chosen": chosen}
