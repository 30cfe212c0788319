"""The check page."""

from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import replace_url

from revision.accounts.requests import SignedInRequest
from revision.engines import catalog
from revision.projects import checks, presentation
from revision.projects.diagram import draw
from revision.projects.forms import CheckForm
from revision.projects.models import Check, CheckedSentence
from translation.errors import UserError

EXAMPLE = """\
佐藤さん

お疲れさまです。先週の会議の資料は https://wiki.example.com/q3 にあります。
今は猫の手も借りたいほど忙しいので、返事が遅れるかもしれません。

・PROJ-142 は v2.3.1 で修正しました。
・来週の月曜日は休みです。
"""


@require_GET
def home(request: SignedInRequest) -> HttpResponse:
    return render(request, "check/page.html", _page(request))


@require_GET
def show_check(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    if check := request.user.checks.filter(pk=check_id).first():
        return render(request, "check/page.html", _page(request, check) | _results(check))
    messages.info(request, _("That check has expired, or is not yours."))
    return render(request, "check/page.html", _page(request), status=404)


@require_POST
def submit(request: SignedInRequest) -> HttpResponse:
    form = CheckForm(request.POST)
    try:
        check = _submit(request, form)
    except UserError as error:
        if request.htmx:
            return render(request, "check/refusal.html", {"refusal": error})
        typed = {name: request.POST.get(name, "") for name in ("text", "route", "threshold", "terms")}
        return render(request, "check/page.html", _page(request) | typed | {"refusal": error}, status=400)
    if not request.htmx:
        return redirect("check", check.pk)
    return replace_url(render(request, "check/submitted.html", _results(check)), reverse("check", args=[check.pk]))


@require_GET
def poll(request: SignedInRequest, check_id: UUID, version: int) -> HttpResponse:
    """The sentences that have changed since that version, or 204 if nothing has."""
    check = get_object_or_404(request.user.checks.defer("text"), pk=check_id)
    problem = checks.problem_of(check)
    if (
        check.is_active
        and check.version == version
        and request.GET.get("problem", "") == (problem.code if problem else "")
    ):
        return HttpResponse(status=204)
    return _update(request, check, version)


@require_POST
def retry(request: SignedInRequest, check_id: UUID, version: int) -> HttpResponse:
    check = get_object_or_404(request.user.checks, pk=check_id)
    checks.retry(check)
    return _update(request, check, version)


@require_POST
def stop(request: SignedInRequest, check_id: UUID, version: int) -> HttpResponse:
    checks.cancel(request.user, check_id)
    return _update(request, get_object_or_404(request.user.checks, pk=check_id), version)


@require_GET
def show_table(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    own = CheckedSentence.objects.filter(parent__owner=request.user, is_done=True).select_related("parent")
    sentence = get_object_or_404(own, pk=sentence_id)
    if not (sentence.analysis and sentence.table):
        return HttpResponse(status=204)
    context = {
        "check": sentence.parent,
        "analysis": sentence.analysis,
        "table": sentence.table,
        "sentence_id": sentence_id,
        "diagram": draw(sentence.table, sentence.analysis["parts"], sentence.parent.threshold),
    }
    return render(request, "check/table.html", context)


@require_POST
def forget(request: SignedInRequest) -> HttpResponse:
    checks.forget(request.user)
    messages.success(request, _("Your checks and their stored translations have been deleted."))
    return redirect("account")


def _submit(request: SignedInRequest, form: CheckForm) -> Check:
    if not form.is_valid():
        raise UserError(next(iter(form.errors.values()))[0])
    typed = form.cleaned_data
    engine, _, target = typed["route"].partition(" ")
    terms = typed["terms"] if "terms" in request.POST else request.user.terms
    check = checks.submit(
        request.user, typed["text"], engine=engine, target=target, threshold=typed["threshold"], terms=terms
    )
    if typed["replaces"]:
        checks.cancel(request.user, typed["replaces"])
    if terms != request.user.terms:
        request.user.terms = terms
        request.user.save(update_fields=["terms"])
    return check


def _page(request: SignedInRequest, check: Check | None = None) -> dict[str, Any]:
    engines = list(catalog.checking_engines().values())
    return {
        "routes": [(f"{engine.name} {target}", engine, target) for engine in engines for target in engine.targets],
        "route": f"{check.engine} {check.target}" if check else "",
        "text": check.text if check else "",
        "threshold": f"{check.threshold if check else settings.ORIKAESHI_THRESHOLD:g}",
        "terms": "\n".join(request.user.terms),
        "example": EXAMPLE,
        "engine": next(iter(engines), None),
    }


def _results(check: Check) -> dict[str, Any]:
    status = _status(check)  # first, so that a sentence finished meanwhile is sent again rather than never
    sentences = presentation.shown(check)
    return status | {"sentences": sentences, "layout": presentation.laid_out(check, sentences)}


def _update(request: SignedInRequest, check: Check, version: int) -> HttpResponse:
    status = _status(check)
    changed = check.sentences.filter(version__gt=version).defer("table")
    return render(request, "check/update.html", status | {"sentences": presentation.shown(check, changed)})


def _status(check: Check) -> dict[str, Any]:
    engines = catalog.checking_engines()
    return {
        "problem": checks.problem_of(check),
        "check": check,
        "engine": engines.get(check.engine),
        "can_compare": len(engines) > 1,
        "counts": check.sentences.aggregate(
            all=Count("pk"),
            done=Count("pk", filter=Q(is_done=True)),
            failed=Count("pk", filter=Q(analysis__verdict="failed")),
        ),
    }
