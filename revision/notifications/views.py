"""The pages for a forgotten password, a person's mail and a project's webhook."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from revision.accounts import links, throttle
from revision.accounts.requests import SignedInRequest, only_with
from revision.actions import action, refusals_in
from revision.jobs import lifecycle
from revision.notifications import letters, webhooks
from revision.notifications.forms import AddressForm, DigestForm, ForgottenForm, WebhookForm
from revision.notifications.models import mailbox_of
from revision.projects import access
from revision.projects.pages.heading import heading
from translation.errors import UserError


@login_not_required
@only_with("mail")
def forgotten(request: HttpRequest) -> HttpResponse:
    form = ForgottenForm(request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            letters.ask_for_reset(form.cleaned_data["username"], throttle.sender_of(request))
            text = _("If that account has a mail address, a link is on its way. If none comes, ask an administrator.")
            messages.success(request, text)
            return redirect("login")
    return render(request, "notifications/forgotten.html", {"form": form})


@only_with("mail")
@sensitive_post_parameters()
def mail(request: SignedInRequest) -> HttpResponse:
    form, mailbox = AddressForm(request), mailbox_of(request.user)
    if form.is_valid():
        with refusals_in(form):
            letters.ask_to_confirm(request.user, form.cleaned_data["address"])
            text = _("A link is on its way to %(address)s. Open it to confirm the address.")
            messages.success(request, text % form.cleaned_data)
            return redirect("notifications:mail")
    context = {
        "form": form,
        "digest_form": DigestForm(initial=vars(mailbox)),
        "problem": None if mailbox.is_active else lifecycle.problem_of(mailbox),
    }
    return render(request, "notifications/mail.html", context)


@only_with("mail")
@action
def set_digest(request: SignedInRequest) -> None:
    if not (form := DigestForm(request.POST)).is_valid():
        raise UserError(_("Choose how often, and in which language."))
    lifecycle.abandon(mailbox_of(request.user), **form.cleaned_data)
    messages.success(request, _("Your choice has been saved."))


@only_with("mail")
@action
def remove_address(request: SignedInRequest) -> None:
    links.set_address(request.user, "")


@only_with("webhooks")
@sensitive_post_parameters()
def webhook(request: SignedInRequest, project_id: int) -> HttpResponse:
    member = access.member(request.user, project_id)
    found, form = webhooks.of(member), WebhookForm(request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            webhooks.connect(member, form.cleaned_data["url"])
            return redirect("notifications:webhook", project_id)
    context = {
        "form": form,
        "webhook": found,
        "problem": found and lifecycle.problem_of(found),
        "origins": webhooks.allowed_origins(),
    }
    return render(request, "notifications/webhook.html", heading(member) | context)


@action
def remove_webhook(request: SignedInRequest, project_id: int) -> None:
    webhooks.disconnect(access.member(request.user, project_id))
