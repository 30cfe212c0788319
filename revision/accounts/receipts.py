"""Tells the browser which of its submissions was saved, so that it drops those drafts and never repeats it."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from revision.accounts.requests import page_address

COOKIE = "orikaeshi_saved"


def give_receipts(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        submission = "" if request.path.startswith("/api/") else request.POST.get("submission", "")
        if not submission.isalnum() or not submission.isascii():
            return get_response(request)
        if submission == request.COOKIES.get(COOKIE):
            return redirect(page_address(request))
        response = get_response(request)
        if _was_saved(request, response):
            response.set_cookie(COOKIE, submission, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE)
        return response

    return middleware


def _was_saved(request: HttpRequest, response: HttpResponse) -> bool:
    """A view that has saved answers 201, or redirects without an error message."""
    if response.status_code == HTTPStatus.CREATED:
        return True
    if "Location" not in response or response["Location"].startswith(reverse("login")):
        return False
    pending = list(messages.get_messages(request))
    for message in pending:  # reading has used them up, and the next page must show them
        messages.add_message(request, message.level, message.message, message.extra_tags)
    return not any(message.level == messages.ERROR for message in pending)
