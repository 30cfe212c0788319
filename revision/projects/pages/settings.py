"""A project's settings and members."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from revision.accounts.requests import SignedInRequest, full_address
from revision.actions import action, refusals_in
from revision.projects import access, configuration, members
from revision.projects.models import Right, Role
from revision.projects.pages.forms import RoleForm, SettingsForm
from revision.projects.pages.heading import heading
from translation.errors import UserError


def edit(request: SignedInRequest, project_id: int) -> HttpResponse:
    member = access.member(request.user, project_id)
    member.require(Right.MANAGE)
    form = SettingsForm(request.POST or None, member.project)
    if form.is_valid():
        with refusals_in(form):
            configuration.change(member, **form.settings())
            messages.success(
                request, _("Saved. Results from other settings are marked as stale until you analyse again.")
            )
            return redirect("project-settings", project_id)
    return render(request, "projects/settings.html", heading(member) | {"form": form})


def people(request: SignedInRequest, project_id: int) -> HttpResponse:
    member = access.member(request.user, project_id)
    context: dict[str, Any] = {"members": member.project.members.select_related("user"), "roles": Role.choices}
    if request.method == "POST":
        try:
            _invitation, path = members.invite(member, **RoleForm(request.POST).require_valid())
            context["link"] = full_address(request, path)
            context["is_local"] = not settings.ORIKAESHI_URL
        except UserError as error:
            messages.error(request, str(error))
    if Right.MANAGE in member.rights:
        context["invitations"] = members.invitations_of(member)
    return render(request, "projects/members.html", heading(member) | context)


@action
def revoke(request: SignedInRequest, project_id: int, invitation_id: int) -> None:
    members.revoke(access.member(request.user, project_id), invitation_id)


@action
def change_role(request: SignedInRequest, project_id: int, member_id: int) -> None:
    member = access.member(request.user, project_id)
    members.change_role(member, member_id, RoleForm(request.POST).require_valid()["role"])


@action
def remove_member(request: SignedInRequest, project_id: int, member_id: int) -> HttpResponse | None:
    member = access.member(request.user, project_id)
    members.remove(member, member_id)
    return redirect("projects") if member_id == member.pk else None
