"""The pages that send a person to the OpenID Connect provider, and take them back.

Our content security policy lets no form lead to another site, so the way there is a link or a page that moves on.
"""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET

from revision.accounts import identities, provider
from revision.accounts.forms import OwnPasswordForm
from revision.accounts.requests import SignedInRequest, only_with
from translation.errors import UserError


@login_not_required
@only_with("provider")
@require_GET
def leave(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    try:
        return redirect(provider.begin(request, {"next": wanted if is_ours else reverse("home")}))
    except UserError as error:
        return _refuse(request, error)


@only_with("provider")
@sensitive_post_parameters()
def connect(request: SignedInRequest) -> HttpResponse:
    form = OwnPasswordForm(request)
    if form.is_valid():
        try:
            address = provider.begin(request, {"connects": request.user.pk})
        except UserError as error:
            return _refuse(request, error)
        response = render(request, "accounts/connect.html", {"address": address})
        response["Refresh"] = f"0; url={address}"
        return response
    return render(request, "accounts/connect.html", {"form": form})


@login_not_required
@only_with("provider")
@require_GET
def come_back(request: HttpRequest) -> HttpResponse:
    try:
        claims, errand = provider.finish(request)
        if "next" in errand:
            login(request, identities.account_for(claims))
            return redirect(errand["next"])
        if request.user.is_authenticated and request.user.pk == errand["connects"]:
            identities.connect(request.user, claims)
            messages.success(request, _("You can now sign in with your organisation's account."))
    except UserError as error:
        return _refuse(request, error)
    return redirect("account")


def _refuse(request: HttpRequest, error: UserError) -> HttpResponse:
    messages.error(request, str(error))
    return redirect("account" if request.user.is_authenticated else "login")
