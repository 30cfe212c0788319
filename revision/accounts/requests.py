"""What views and templates need to know of a request: who sent it, and from which page."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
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


def configured() -> dict[str, bool]:
    """Say which of the optional services this site has."""
    return {
        "mail": settings.ORIKAESHI_SENDS_MAIL,
        "provider": bool(settings.ORIKAESHI_OIDC_ISSUER),
        "webhooks": bool(settings.ORIKAESHI_WEBHOOK_HOSTS),
    }


def page_context(request: HttpRequest) -> dict[str, Callable[[], object]]:
    return {"page_address": lambda: page_address(request), "configured": configured}


def only_with(service: str) -> Callable[[View], View]:
    """Make a page exist only on a site that has this service."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
            if not configured()[service]:
                raise Http404
            return view(request, **route)

        return guarded

    return decorate


def administrators_only(view: View) -> View:
    @wraps(view)
    def guarded(request: SignedInRequest, **route: Any) -> HttpResponse:
        if not request.user.is_staff:
            raise PermissionDenied
        return view(request, **route)

    return guarded
