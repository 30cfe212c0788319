"""The administrators' page, which lists the accounts and the invitations that are still open."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from revision.accounts import invitations, links, standing
from revision.accounts.forms import InvitationForm
from revision.accounts.models import User
from revision.accounts.requests import SignedInRequest, administrators_only, full_address


@administrators_only
def people(request: SignedInRequest) -> HttpResponse:
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _page(request, form)
    return _page(
        request, InvitationForm(), invitations.invite(administrator=False, author=request.user, **form.cleaned_data)
    )


@administrators_only
@require_POST
def password_link(request: SignedInRequest, user_id: int) -> HttpResponse:
    user = get_object_or_404(User.objects.exclude(pk=request.user.pk), pk=user_id, is_active=True)
    return _page(request, InvitationForm(), links.password_link(user, request.user), resets=user)


@administrators_only
@require_POST
def change(request: SignedInRequest, user_id: int) -> HttpResponse:
    """Change someone else's account. It is never one's own, so that an administrator is always left."""
    if (name := request.POST.get("change", "")) in standing.CHANGES:
        standing.change(get_object_or_404(User.objects.exclude(pk=request.user.pk), pk=user_id), name)
    return redirect("people")


@administrators_only
@require_POST
def withdraw(request: SignedInRequest, kind: str, invitation_id: int) -> HttpResponse:
    if invitations.withdraw(kind, invitation_id):
        messages.success(request, _("The invitation has been withdrawn."))
    else:
        messages.error(request, _("That invitation had already been used or withdrawn. Look at the list of people."))
    return redirect("people")


def _page(request: SignedInRequest, form: InvitationForm, path: str = "", resets: User | None = None) -> HttpResponse:
    context = {
        "people": User.objects.order_by("username"),
        "invitations": {kind: rows.select_related("author") for kind, rows in invitations.by_kind().items()},
        "form": form,
        "link": path and full_address(request, path),
        "resets": resets,
    }
    return render(request, "accounts/people.html", context, status=201 if path else 200)
