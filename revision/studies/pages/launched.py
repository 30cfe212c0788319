"""A study's own page, and what an experimenter does from launch on."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRefresh

from revision.accounts.requests import SignedInRequest, full_address
from revision.actions import action
from revision.checks import wording
from revision.engines import catalog
from revision.studies import access, enrolment, links, progress, stages
from revision.studies.design import presets, snapshots
from revision.studies.grading import exclusions
from revision.studies.models import Condition, Guest, Output, Study
from revision.studies.pages.forms import InvitationForm, PlanForm, ProjectForm
from revision.studies.participants import slots

ITEMS_SHOWN, ROWS_A_PAGE = 5, 100


@require_GET
def study(request: SignedInRequest, study_id: int) -> HttpResponse:
    found = access.study(request.user, study_id)
    context: dict[str, Any] = {"study": found, "problem": stages.problem_of(found), "progress": progress.of(found)}
    if request.htmx:
        is_same_stage = request.GET.get("stage") == found.stage
        return render(request, "studies/progress.html", context) if is_same_stage else HttpResponseClientRefresh()
    context |= {
        "engine": catalog.all_engines().get(found.engine),
        "measure": wording.MEASURES[found.measure],
        "conditions": list(map(Condition, found.conditions)),
        "notes": presets.notes(found),
    }
    if found.stage == Study.Stage.DRAFT:
        return render(request, "studies/draft.html", context | _for_draft(request, found))
    return render(request, "studies/launched.html", context)


@require_GET
def sentences(request: SignedInRequest, study_id: int) -> HttpResponse:
    found = access.study(request.user, study_id)
    items = found.items.order_by("-is_practice", "number").defer("analysis", "suggestions")
    given = Prefetch("outputs", Output.objects.filter(trial=None).order_by("pk"))
    page = Paginator(items.prefetch_related(given), ROWS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "studies/sentences.html", {"study": found, "page": page, "count": found.sentences.count()})


@action
def step(request: SignedInRequest, study_id: int, name: str) -> None:
    stages.STEPS[name](access.study(request.user, study_id))


@require_GET
def guests(request: SignedInRequest, study_id: int, role: str) -> HttpResponse:
    found = access.study(request.user, study_id)
    everyone = progress.guests(found, role)
    page = Paginator(everyone, ROWS_A_PAGE).get_page(request.GET.get("page"))

    def link(guest: Guest) -> str:
        return full_address(request, links.personal_path(guest))

    context = {
        "study": found,
        "role": role,
        "page": page,
        "rows": [(guest, link(guest)) for guest in page],
        "unused": "\n".join(f"{each.pseudonym}\t{link(each)}" for each in everyone.filter(state=Guest.State.INVITED)),
        "open_link": full_address(request, links.open_path(found, role)),
        "prolific": links.PROLIFIC_PARAMETERS,
        "code": found.completion_code if role == "participant" else found.rater_completion_code,
        "longest_reason": exclusions.LONGEST_REASON,
        "is_local": not settings.ORIKAESHI_URL,
    }
    return render(request, "studies/guests.html", context)


@action
def invite(request: SignedInRequest, study_id: int, role: str) -> None:
    enrolment.invite(access.study(request.user, study_id), role, **InvitationForm(request.POST).require_valid())


@action
def find(request: SignedInRequest, study_id: int) -> None:
    """Find a guest by their Prolific ID. It comes by POST, so that it reaches no log of addresses."""
    found = enrolment.find_recruit(access.study(request.user, study_id), request.POST.get("prolific_id", ""))
    named = ", ".join(f"{guest.pseudonym} ({guest.get_state_display()})" for guest in found)
    messages.info(request, named or _("Nobody has joined with that ID."))


@action
def drop(request: SignedInRequest, study_id: int, guest_id: int) -> None:
    slots.drop(get_object_or_404(access.study(request.user, study_id).participants, pk=guest_id))


@action
def exclude(request: SignedInRequest, study_id: int, guest_id: int) -> None:
    rater = get_object_or_404(access.study(request.user, study_id).raters, pk=guest_id)
    exclusions.exclude(rater, request.POST.get("reason", ""))


@action
def readmit(request: SignedInRequest, study_id: int, guest_id: int) -> None:
    exclusions.readmit(get_object_or_404(access.study(request.user, study_id).raters, pk=guest_id))


@action
def erase(request: SignedInRequest, study_id: int, role: str, guest_id: int) -> None:
    enrolment.withdraw(get_object_or_404(links.ROLES[role], study=access.study(request.user, study_id), pk=guest_id))


def _for_draft(request: SignedInRequest, study: Study) -> dict[str, Any]:
    texts = study.sentences.values_list("text", flat=True)
    return {
        "sentences": "\n".join(texts) if study.is_revision else "",
        "first": study.sentences.prefetch_related("outputs")[:ITEMS_SHOWN],
        "practice": "\n".join(study.practice.values_list("text", flat=True)),
        "project_form": ProjectForm(None, request.user),
        "plan_form": PlanForm(),
        "cautions": snapshots.cautions(study),
        "cost": progress.cost(study),
    }
