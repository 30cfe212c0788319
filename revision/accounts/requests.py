"""What views and templates need to know of a request: who sent it, and from which page."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

from revision.accounts.models import User


class SignedInRequest(HttpRequest):
    """Tells the type checker what the middleware guarantees to a view that needs a signed-in user."""

    user: User
    htmx: HtmxDetails


View = Callable[..., HttpResponse]


def page_address(request: HttpRequest) -> str:
    """Return the address of the page that the person is on. That of a button or a fragment cannot be opened."""
    if request.method == "GET" and "HX-Current-URL" not in request.headers:
        return request.get_full_path()
    page = request.headers.get("HX-Current-URL") or request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(page, request.get_host()):
        return reverse("home")
    parts = urlsplit(page)
    return "/" + parts.path.lstrip("/\\") + (f"?{parts.query}" if parts.query else "")


def full_address(request: HttpRequest, path: str) -> str:
    """Return a link to give to someone else. It has the site's public address, however this request came in."""
    return settings.ORIKAESHI_URL + path if settings.ORIKAESHI_URL else request.build_absolute_uri(path)


def page_context(request: HttpRequest) -> dict[str, Callable[[], str]]:
    return {"page_address": lambda: page_address(request)}


def administrators_only(view: View) -> View:
    @wraps(view)
    def guarded(request: SignedInRequest, **route: Any) -> HttpResponse:
        if not request.user.is_staff:
            raise PermissionDenied
        return view(request, **route)

    return guarded
