"""The page on which a person makes addresses for their programs, and chooses how their text is checked."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from revision.accounts.requests import SignedInRequest, full_address
from revision.clients import addresses, preferences
from revision.clients.forms import AddressForm, PreferencesForm
from revision.clients.models import Address


@require_GET
def page(request: SignedInRequest) -> HttpResponse:
    return _page(request)


@require_POST
def make_address(request: SignedInRequest) -> HttpResponse:
    form = AddressForm(request.POST)
    if not form.is_valid():
        return _page(request, 400, address_form=form)
    secret = Address(owner=request.user, name=form.cleaned_data["name"]).issue()
    site = full_address(request, "/").rstrip("/")
    return _page(request, 201, secret=secret, address=site + addresses.path_of(secret), site=site)


@require_POST
def revoke_address(request: SignedInRequest, address_id: int) -> HttpResponse:
    request.user.client_addresses.filter(pk=address_id).delete()
    return redirect("clients:page")


@require_POST
def save_preferences(request: SignedInRequest) -> HttpResponse:
    form = PreferencesForm(preferences.of(request.user), request.POST)
    if not form.is_valid():
        return _page(request, 400, preferences_form=form)
    form.save()
    messages.success(request, _("Your programs will use these settings from their next check."))
    return redirect("clients:page")


def _page(request: SignedInRequest, status: int = 200, **shown: object) -> HttpResponse:
    context = {
        "addresses": request.user.client_addresses.order_by("created_at"),
        "address_form": AddressForm(),
        "preferences_form": PreferencesForm(preferences.of(request.user)),
    }
    return render(request, "clients/page.html", context | shown, status=status)
