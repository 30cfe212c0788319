"""The administrators' page for accounts."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from revision.accounts import invitations
from revision.accounts.models import User
from revision.accounts.requests import SignedInRequest, administrators_only

CHANGES = {
    "suspend": {"is_active": False},
    "reinstate": {"is_active": True},
    "promote": {"is_staff": True},
    "demote": {"is_staff": False},
}


@administrators_only
def people(request: SignedInRequest) -> HttpResponse:
    link = request.build_absolute_uri(invitations.invite(administrator=False)) if request.method == "POST" else ""
    context = {"people": User.objects.order_by("username"), "link": link}
    return render(request, "accounts/people.html", context, status=201 if link else 200)


@administrators_only
@require_POST
def change(request: SignedInRequest, user_id: int) -> HttpResponse:
    """Change someone else's account. It is never one's own, so that an administrator is always left."""
    others = User.objects.exclude(pk=request.user.pk)
    if fields := CHANGES.get(request.POST.get("change", "")):
        others.filter(pk=get_object_or_404(others, pk=user_id).pk).update(**fields)
    return redirect("people")
