"""The check page."""

from collections import Counter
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

from detection.measures.registry import MEASURES
from detection.verdicts import UNDERLINED
from revision import hooks
from revision.accounts.requests import SignedInRequest
from revision.checks import cards, presentation, recent, resources, staleness, submissions, terms, wording
from revision.checks.forms import CheckForm
from revision.checks.models import Check
from revision.checks.presentation import ShownSentence
from revision.engines import catalog
from revision.jobs import lifecycle
from translation.errors import UserError

EXAMPLES = {
    "ja": """\
佐藤さん

お疲れさまです。先週の会議の資料は https://wiki.example.com/q3 にあります。
納期は目と鼻の先です。返事が遅れるかもしれません。

・PROJ-142 は v2.3.1 で修正しました。
・来週の月曜日は休みです。
""",
    "en": """\
Hi Aiko,

The slides are at https://wiki.example.com/q3 now. Let's touch base on Friday,
since the launch is still up in the air.

- PROJ-142 is fixed in v2.3.1.
- I will be away next Monday.
""",
}


@require_GET
def home(request: SignedInRequest) -> HttpResponse:
    return render(request, "check/page.html", _page(request) | {"recent_checks": recent.checks_of(request.user)})


@require_GET
def show_check(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    if check := request.user.checks.filter(pk=check_id, scope=None).first():
        return render(request, "check/page.html", _page(request, check) | results(check, cards.on_page(request)))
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
        typed = {name: request.POST.get(name, "") for name in form.fields}
        return render(request, "check/page.html", _page(request) | typed | {"refusal": error}, status=400)
    if not request.htmx:
        return redirect("check", check.pk)
    context = results(check, cards.on_page(request)) | {"saved_terms": "\n".join(request.user.terms)}
    submitted = render(request, "check/submitted.html", context)
    return replace_url(submitted, reverse("check", args=[check.pk]))


@require_GET
def poll(request: SignedInRequest, check_id: UUID, version: int) -> HttpResponse:
    """Send the sentences that have changed since that version, or 204 if nothing has."""
    check = get_object_or_404(request.user.checks.defer("text"), pk=check_id)
    problem = lifecycle.problem_of(check)
    if (
        check.is_active
        and check.version == version
        and request.GET.get("problem", "") == (problem.code if problem else "")
    ):
        return HttpResponse(status=204)
    return _update(request, check, version)


@require_GET
def more_cards(request: SignedInRequest, check_id: UUID, version: int) -> HttpResponse:
    return _update(request, get_object_or_404(request.user.checks, pk=check_id), version, cards.CARDS_AT_ONCE)


@require_POST
def retry(request: SignedInRequest, check_id: UUID, version: int) -> HttpResponse:
    check = get_object_or_404(request.user.checks, pk=check_id)
    lifecycle.resume(check)
    return _update(request, check, version)


@require_POST
def stop(request: SignedInRequest, check_id: UUID, version: int) -> HttpResponse:
    submissions.cancel(request.user, check_id)
    return _update(request, get_object_or_404(request.user.checks, pk=check_id), version)


@require_POST
def forget(request: SignedInRequest) -> HttpResponse:
    submissions.forget(request.user)
    messages.success(request, _("Your checks and their stored translations have been deleted."))
    return redirect("account")


def render_update(
    request: SignedInRequest, check: Check, sentences: list[ShownSentence], more: int = 0, **context: bool
) -> HttpResponse:
    """Sends these sentences' cards again, and `more` new ones. What has no card is sent again once the work ends."""
    shown, status = cards.on_page(request), _status(check)
    if more or (not check.is_active and check.sentences.filter(position=shown).exists()):
        status |= cards.between(check, shown, shown + more)
    return render(request, "check/update.html", status | context | {"sentences": sentences, "shown": shown})


def _update(request: SignedInRequest, check: Check, version: int, more: int = 0) -> HttpResponse:
    """It has every change since that version, so the page goes on from the check's own."""
    is_new = Q(version__gt=version)
    if request.method == "POST" or not check.is_active:
        is_new |= Q(is_done=False, analysis__verdict__in=UNDERLINED)  # their cards say whether the search goes on
    changed = check.sentences.filter(is_new, position__lt=cards.on_page(request))
    return render_update(request, check, presentation.shown(check, changed), more, swap=bool(more), is_complete=True)


def _submit(request: SignedInRequest, form: CheckForm) -> Check:
    typed = form.require_valid()
    route = dict(zip(("engine", "source", "target"), typed.pop("route").split(), strict=False))
    replaced = typed.pop("replaces")
    typed["terms"] = terms.merge(request.user.terms, typed.pop("known_terms"), typed["terms"])
    check = submissions.submit(request.user, **route, **typed)
    if request.session.get("glossary") != typed["project"]:
        request.session["glossary"] = typed["project"]
    if replaced:
        submissions.cancel(request.user, replaced)
    if typed["terms"] != request.user.terms:
        request.user.terms = typed["terms"]
        request.user.save(update_fields=["terms"])
    return check


def _page(request: SignedInRequest, check: Check | None = None) -> dict[str, Any]:
    engines = list(catalog.all_engines().values())
    routes = [(" ".join([engine.name, *route]), engine, route) for engine in engines for route in engine.routes]
    return {
        "routes": routes,
        "route": f"{check.engine} {check.source} {check.target}" if check else request.GET.get("route") or routes[0][0],
        "sources": {route.source: EXAMPLES.get(route.source, "") for _name, _engine, route in routes},
        "text": check.text if check else "",
        "translation": check.translation if check else "",
        "measures": wording.measures_on_offer(),
        "measure": check.measure if check else "",
        "threshold": f"{check.threshold if check else settings.ORIKAESHI_THRESHOLD:g}",
        **dict.fromkeys(("terms", "known_terms"), "\n".join(request.user.terms)),
        "engine": next(iter(engines), None),
    }


def results(check: Check, shown: int = cards.CARDS_AT_ONCE) -> dict[str, Any]:
    return _status(check) | cards.between(check, 0, shown)


def _status(check: Check) -> dict[str, Any]:
    engines = catalog.all_engines()
    status = {
        "problem": lifecycle.problem_of(check),
        "check": check,
        "engine": engines.get(check.engine),
        "has_parser": resources.language(check.source).has_parser,
        "projects_to_save_in": lambda: hooks.projects_to_save_in(check.owner, check.source),
        "can_compare": len(engines) > 1 and not check.scope_id,
    }
    if check.state != Check.State.DONE:
        return status | {"counts": check.sentences.aggregate(all=Count("pk"), done=Count("pk", filter=Q(is_done=True)))}
    underlined = presentation.shown(check, check.sentences.filter(analysis__verdict__in=UNDERLINED))
    counts = Counter(sentence.verdict for sentence in underlined)
    needs = MEASURES[check.measure].needs(check.source, check.target)
    return status | {
        "tally": {verdict: counts[verdict] for verdict in UNDERLINED if counts[verdict]},
        "underlined": sum(counts[verdict] for verdict in UNDERLINED),
        "open_questions": sum(len(each.questions) for each in presentation.shown(check, presentation.asked(check))),
        "missing_signals": resources.missing_signals(check.source, needs),
        "is_stale": staleness.is_stale(check),
    }
