"""Answers that need no database: JSON under /api/, and a page elsewhere."""

import sys

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from revision.jobs.faults import EXPLANATIONS


def refusal(request: HttpRequest, message: str, status: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    return HttpResponse(render_to_string("refusal.html", {"message": message, "status": status}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(request, _("The request is too large, or is not for an address that this site serves."), 400)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refusal(
        request, _("This form has expired, or cookies are blocked. Go back, reload the page and try again."), 403
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return refusal(request, _("There is no such page."), 404)
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | OSError):
        return refusal(request, str(EXPLANATIONS["storage"]), 503)
    return refusal(request, str(EXPLANATIONS["internal"]), 500)
