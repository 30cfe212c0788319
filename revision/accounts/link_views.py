"""The pages that an account's one-time links open. Opening one changes nothing, since mail scanners do that too."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from revision.accounts import links, recovery
from revision.accounts.requests import SignedInRequest


@login_not_required
@sensitive_post_parameters()
def reset(request: HttpRequest, secret: str) -> HttpResponse:
    if link := links.find(secret, links.Purpose.PASSWORD):
        form = SetPasswordForm(link.user, request.POST or None)
        if not form.is_valid():
            return render(request, "accounts/password.html", {"form": form, "name": link.user.username})
        if (ended := recovery.reset_password(link, form)) is not None:
            login(request, link.user)
            messages.success(request, _("Your password has been changed, and your other devices are signed out."))
            for notice in ended:
                messages.warning(request, notice)
            return redirect("home")
    return render(request, "accounts/join.html", status=404)


def confirm_address(request: SignedInRequest, secret: str) -> HttpResponse:
    """Confirm an address. It takes the account's own sign-in, so nobody can be led to confirm one for a stranger."""
    link = links.find(secret, links.Purpose.ADDRESS)
    if link is None or link.user != request.user:
        return render(request, "accounts/join.html", status=404)
    if request.method != "POST":
        return render(request, "accounts/confirm_address.html", {"address": link.address})
    links.set_address(request.user, link.address)
    messages.success(request, _("Your address is confirmed."))
    return redirect("account")
