from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails

from revision.accounts.models import User


class SignedInRequest(HttpRequest):
    """Tells the type checker what the middleware guarantees to a view that needs a signed-in user."""

    user: User
    htmx: HtmxDetails


View = Callable[..., HttpResponse]


def administrators_only(view: View) -> View:
    @wraps(view)
    def guarded(request: SignedInRequest, **route: Any) -> HttpResponse:
        if not request.user.is_staff:
            raise PermissionDenied
        return view(request, **route)

    return guarded
