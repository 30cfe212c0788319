"""The administrators' page, which lists the accounts and the invitations that are still open."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from revision.accounts import invitations, standing
from revision.accounts.forms import InvitationForm
from revision.accounts.models import User
from revision.accounts.requests import SignedInRequest, administrators_only, full_address


@administrators_only
def people(request: SignedInRequest) -> HttpResponse:
    form, link = InvitationForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        link = full_address(request, invitations.invite(administrator=False, author=request.user, **form.cleaned_data))
        form = InvitationForm()
    context = {
        "people": User.objects.order_by("username"),
        "invitations": {kind: rows.select_related("author") for kind, rows in invitations.by_kind().items()},
        "form": form,
        "link": link,
    }
    return render(request, "accounts/people.html", context, status=201 if link else 200)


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
