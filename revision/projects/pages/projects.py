"""The list of projects, the list of what needs attention, and joining by a link."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET

from revision.accounts.forms import JoinForm
from revision.accounts.requests import SignedInRequest
from revision.actions import action, refusals_in
from revision.projects import access, attention, configuration, members, trash
from revision.projects.documents import uploads
from revision.projects.models import Role
from revision.projects.pages.forms import NewProjectForm

ITEMS_A_PAGE = 100


def index(request: SignedInRequest) -> HttpResponse:
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        engine, source, target = form.cleaned_data["route"].split()
        with refusals_in(form):
            member = configuration.create(
                request.user, name=form.cleaned_data["name"], source=source, engines={target: engine}
            )
            return redirect("project", member.project_id)
    context = {
        "form": form,
        "memberships": access.memberships(request.user).prefetch_related("project__targets"),
        "deleted": access.memberships(request.user, deleted=True).filter(role=Role.OWNER),
    }
    return render(request, "projects/index.html", context)


@action
def delete(request: SignedInRequest, project_id: int) -> HttpResponse:
    trash.delete_project(access.member(request.user, project_id))
    return redirect("projects")


@action
def restore(request: SignedInRequest, project_id: int) -> HttpResponse:
    trash.restore_project(access.member(request.user, project_id, deleted=True))
    return redirect("project", project_id)


@action
def save_check(request: SignedInRequest, project_id: int, check_id: UUID) -> HttpResponse:
    member = access.member(request.user, project_id)
    document = uploads.save_check(member, get_object_or_404(request.user.checks, pk=check_id, scope=None))
    messages.success(request, _("The message has been saved in this project."))
    return redirect("document", document.pk)


@require_GET
def to_do(request: SignedInRequest) -> HttpResponse:
    """Show the start of every heap or, with `kind`, the whole of one."""
    if kind := request.GET.get("kind"):
        heap = attention.heap(request.user, kind)
        page = Paginator(heap.rows, ITEMS_A_PAGE).get_page(request.GET.get("page"))
        return render(request, "projects/attention.html", {"heap": heap, "page": page})
    return render(request, "projects/attention.html", {"heaps": attention.heaps(request.user)})


@login_not_required
@sensitive_post_parameters()
def join(request: HttpRequest, secret: str) -> HttpResponse:
    if invitation := members.invitation_for(secret).first():
        form = None if request.user.is_authenticated else JoinForm(request.POST or None)
        if request.method != "POST" or (form and not form.is_valid()):
            member = invitation.project.members.filter(user=request.user.pk).first()
            return render(request, "projects/join.html", {"form": form, "invitation": invitation, "member": member})
        if member := members.join(secret, form.save(commit=False) if form else request.user):  # type: ignore[arg-type]
            if form:
                login(request, member.user)
            return redirect("project", member.project_id)
    return render(request, "accounts/join.html", status=404)
