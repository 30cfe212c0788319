from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from revision.accounts import invitations
from revision.accounts.forms import JoinForm, TokenForm
from revision.accounts.models import ApiToken
from revision.accounts.requests import SignedInRequest


@login_not_required
@sensitive_post_parameters()
def join(request: HttpRequest, secret: str) -> HttpResponse:
    if invitation := invitations.open_invitation(secret).first():
        form = JoinForm(request.POST or None)
        if not form.is_valid():
            return render(request, "accounts/join.html", {"form": form, "invitation": invitation})
        if invitations.accept(secret, user := form.save(commit=False)):
            login(request, user)
            return redirect("home")
    return render(request, "accounts/join.html", status=404)


def account(request: SignedInRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    secret = None
    if form.is_valid():
        secret = ApiToken(owner=request.user, name=form.cleaned_data["name"]).issue()
        form = TokenForm()
    context = {
        "form": form,
        "secret": secret,
        "tokens": request.user.tokens.order_by("created_at"),
        "keep_days": settings.ORIKAESHI_KEEP_DAYS,
    }
    return render(request, "accounts/account.html", context, status=201 if secret else 200)


@require_POST
def revoke_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    request.user.tokens.filter(pk=token_id).delete()
    return redirect("account")
