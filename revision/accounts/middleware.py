from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect

from revision.accounts.requests import page_address


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> HttpResponse:  # type: ignore[override]
        sign_in = redirect_to_login(page_address(request))
        # htmx would follow a redirect, and put the sign-in page inside the current one.
        return HttpResponseClientRedirect(sign_in.url) if "HX-Current-URL" in request.headers else sign_in
