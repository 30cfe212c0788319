"""A document's public link: the owner's page for it, and the page that it leads to."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from revision.accounts.requests import SignedInRequest
from revision.actions import action
from revision.projects import access, public_links
from revision.projects.pages.forms import QuestionForm
from revision.projects.pages.heading import heading
from revision.projects.pages.readers import letter, plain_refusal
from revision.projects.public_links import TooManyError
from revision.projects.questions import layout
from translation.errors import UserError

# Both are kept for one link's path alone.
KEY_COOKIE, VISITOR_COOKIE, COOKIE_SECONDS = "orikaeshi_link", "orikaeshi_visitor", 30 * 24 * 3600


@require_GET
def sharing(request: SignedInRequest, document_id: int) -> HttpResponse:
    member, document = access.document(request.user, document_id)
    link = public_links.link_of(member, document)
    context = {"document": document, "address": link and public_links.address(request, link)}
    return render(
        request, "projects/sharing.html", heading(member) | context | {"is_local": not settings.ORIKAESHI_URL}
    )


@require_GET
def qr_code(request: SignedInRequest, document_id: int) -> HttpResponseBase:
    link = public_links.link_of(*access.document(request.user, document_id))
    return public_links.qr_code(request, link, request.GET.get("as", "png"))


@action
def publish(request: SignedInRequest, document_id: int) -> None:
    public_links.publish(*access.document(request.user, document_id))


@action
def revoke(request: SignedInRequest, document_id: int) -> None:
    public_links.revoke(*access.document(request.user, document_id))


def _public(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def respond(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            response = view(request, **route)
        except UserError as error:
            response = plain_refusal(error, 429 if isinstance(error, TooManyError) else 400)
        response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return login_not_required(respond)


@require_GET
@_public
def read(request: HttpRequest, link_id: UUID) -> HttpResponse:
    """Show the translation, or else a page whose script sends the key that the address holds."""
    if (link := public_links.find(link_id, request.COOKIES.get(KEY_COOKIE, ""))) is None:
        return render(request, "projects/unopened.html", {"link_id": link_id})
    document, query = link.document, request.GET
    language = public_links.language_of(link, query.get("language", ""), request.headers.get("Accept-Language", ""))
    reading = layout.read(document, language, query.get("page"), query.get("at", ""), is_public=True)
    asked = public_links.asked_by(link, _visitor(request)).filter(question__language=language)
    context = letter(reading, asked, lambda pk: reverse("public:ask", args=[link_id, pk]))
    context |= {"document": document, "language": language, "languages": document.project.languages}
    context |= {"key": public_links.key_of(link), "longest_note": public_links.MAX_NOTE}
    return render(request, "projects/public.html", context)


@require_POST
@_public
def open_link(request: HttpRequest, link_id: UUID) -> HttpResponse:
    if public_links.find(link_id, key := request.POST.get("key", "")) is None:
        raise Http404
    response, path = HttpResponse(status=204), reverse("public:read", args=[link_id])
    for name, value in {KEY_COOKIE: key, VISITOR_COOKIE: _visitor(request)}.items():
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(name, value, COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="Lax")
    return response


@require_POST
@_public
def ask(request: HttpRequest, link_id: UUID, sentence_id: int) -> HttpResponse:
    if (link := public_links.find(link_id, request.COOKIES.get(KEY_COOKIE, ""))) is None:
        raise UserError(_("This link has been closed, or is not complete. Ask whoever gave it to you."))
    try:
        public_links.ask(link, _visitor(request), sentence_id, **QuestionForm(request.POST).require_valid())
    except Http404:
        raise UserError(_("Those words are not in the translation as it stands now.")) from None
    return HttpResponse(status=204)


def _visitor(request: HttpRequest) -> str:
    return request.COOKIES.get(VISITOR_COOKIE) or secrets.token_urlsafe()
