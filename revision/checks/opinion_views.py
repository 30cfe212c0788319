"""The panel of a check's page that asks for a second opinion, and shows it."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods

from revision.accounts.requests import SignedInRequest
from revision.checks import second_opinions, shown_opinions
from translation.errors import UserError


@require_http_methods(["GET", "POST"])
def second_opinion(request: SignedInRequest, check_id: UUID) -> HttpResponse:
    """POST asks, or retries; GET only looks."""
    check, refusal = get_object_or_404(request.user.checks, pk=check_id), ""
    if request.method == "POST":
        try:
            second_opinions.request(check)
        except UserError as error:
            refusal = str(error)
    return render(request, "check/second_opinion.html", shown_opinions.panel(check) | {"refusal": refusal})
