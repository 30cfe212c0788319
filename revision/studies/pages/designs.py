"""An experimenter's pages up to launch."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_http_methods

from revision.accounts.requests import SignedInRequest
from revision.actions import action, refusals_in
from revision.projects import access as projects
from revision.studies import access, links, stages
from revision.studies.design import drafts, materials, sample_size
from revision.studies.design.presets import PRESETS
from revision.studies.models import Study
from revision.studies.pages.forms import DesignForm, MaterialForm, NewStudyForm, PlanForm, ProjectForm
from translation.errors import UserError


@require_http_methods(["GET", "POST"])
def index(request: SignedInRequest) -> HttpResponse:
    form = NewStudyForm(request.POST or None)
    if form.is_valid():
        return redirect("studies:study", drafts.create(request.user, **form.cleaned_data).pk)
    listed = access.studies(request.user).only("name", "kind", "stage", "is_scripted", "created_at")
    return render(request, "studies/index.html", {"studies": listed, "form": form, "presets": PRESETS})


@require_http_methods(["GET", "POST"])
def design(request: SignedInRequest, study_id: int) -> HttpResponse:
    study = access.study(request.user, study_id)
    form = DesignForm(request.POST or None, study)
    if form.is_valid():
        with refusals_in(form):
            drafts.change(study, **form.design())
            messages.success(request, _("The design is saved."))
            return redirect("studies:study", study.pk)
        study.refresh_from_db()
    return render(request, "studies/design.html", {"study": study, "form": form})


@action
def material(request: SignedInRequest, study_id: int) -> None:
    study, typed = access.study(request.user, study_id), MaterialForm(request.POST, request.FILES).require_valid()
    if file := typed["file"]:
        materials.set_from_file(study, file, file.name, typed["size"], typed["systems"])
    elif "text" in request.POST:
        _save_typed(request, study)
    else:
        raise UserError(_("Choose a file."))


@action
def launch(request: SignedInRequest, study_id: int) -> None:
    study = access.study(request.user, study_id)
    _save_typed(request, study)
    stages.launch(study)


@action
def from_project(request: SignedInRequest, study_id: int) -> None:
    study, typed = access.study(request.user, study_id), ProjectForm(request.POST, request.user).require_valid()
    project_id, language = typed["route"].split()
    materials.take_from_project(study, projects.member(request.user, int(project_id)), language, typed["size"])


@require_GET
def plan(request: SignedInRequest, study_id: int) -> HttpResponse:
    study = access.study(request.user, study_id)
    try:
        typed = PlanForm(request.GET).require_valid()
        found = sample_size.plan(study, typed["baseline"] / 100, typed["gain"] / 100)
    except UserError as error:
        return render(request, "studies/plan.html", {"error": str(error)})
    return render(request, "studies/plan.html", {"plan": found, "study": study})


@action
def preview(request: SignedInRequest, study_id: int) -> HttpResponse:
    study = access.study(request.user, study_id)
    _save_typed(request, study)
    guest = stages.preview(study, request.user, request.POST.get("condition", ""), as_rater="as_rater" in request.POST)
    return redirect(links.personal_path(guest))


@action
def copy(request: SignedInRequest, study_id: int) -> HttpResponse:
    return redirect("studies:study", drafts.copy(access.study(request.user, study_id), request.user).pk)


@action
def delete(request: SignedInRequest, study_id: int) -> HttpResponse:
    drafts.delete(access.study(request.user, study_id))
    return redirect("studies:index")


@transaction.atomic
def _save_typed(request: SignedInRequest, study: Study) -> None:
    """Save the boxes of a revision study's draft. Every button that uses its sentences sends them."""
    typed = MaterialForm(request.POST).require_valid()
    if "text" in request.POST and (typed["text"].strip() or study.sentences.exists()):
        materials.set_typed(study, typed["text"].split("\n"), typed["size"])
    if "practice" in request.POST:
        materials.set_practice(study, typed["practice"].split("\n"))
