from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect


class SignInRequired(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> HttpResponse:  # type: ignore[override]
        # htmx would follow a redirect, and put the sign-in page inside the current one.
        if page := request.headers.get("HX-Current-URL"):
            return HttpResponseClientRedirect(redirect_to_login(urlsplit(page).path).url)
        return super().handle_no_permission(request, view_func)
