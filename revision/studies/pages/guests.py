"""What the pages of participants and raters share: their links, consent, completion and withdrawal."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from revision.accounts.models import User
from revision.studies import enrolment, links, stages
from revision.studies.links import ROLES, Visitor
from revision.studies.models import Guest, Participant, Study
from revision.studies.pages import wording
from translation.errors import UserError

COOKIE, COOKIE_AGE = "orikaeshi_guest", 90 * 24 * 3600

View = Callable[..., HttpResponse]


def by_link(view: View) -> View:
    @login_not_required
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def respond(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            response = view(request, **route)
        except Http404:
            text = _("This link does not work. It may be incomplete, or its data may have been deleted.")
            response = render(request, "studies/guests/notice.html", {"notice": text}, status=404)
        # The address is the secret, so no other site may be told it, and no search engine may keep it.
        response.headers["Referrer-Policy"], response.headers["X-Robots-Tag"] = "same-origin", "noindex, nofollow"
        return response

    return respond


def by_personal_link(view: View) -> View:
    """Open a view by a guest's link.

    No other site knows the address, so it needs no CSRF token, and a lost cookie loses no answer.
    """
    return csrf_exempt(by_link(view))


@by_link
def open_link(request: HttpRequest, role: str, token: str) -> HttpResponse:
    """Show the study's open link. Looking takes no slot, since mail scanners and chat previews open every link."""
    study, browser = links.find_study(role, token), request.COOKIES.get(COOKIE) or secrets.token_urlsafe(16)
    try:
        visitor = Visitor.of(study, browser, request.GET.get("PROLIFIC_PID", ""), request.GET.get("SESSION_ID", ""))
        if request.POST.get("action") == "consent":
            guest: Guest | None = enrolment.join(study, role, visitor, _account(request))
        else:
            guest = enrolment.returning(study, role, visitor)
        response = redirect(links.personal_path(guest)) if guest else _consent_page(request, study, role)
    except UserError as error:
        response = render(request, "studies/guests/notice.html", {"study": study, "notice": str(error)}, status=409)
    response.set_cookie(
        COOKIE, browser, COOKIE_AGE, secure=settings.SESSION_COOKIE_SECURE, httponly=True, samesite="Lax"
    )
    return response


@by_personal_link
def withdraw(request: HttpRequest, role: str, token: str) -> HttpResponse:
    guest = links.find_guest(role, token)
    if request.method != "POST":
        return page(request, guest, "withdraw")
    enrolment.withdraw(guest)
    text = _("You have withdrawn, and all that you entered has been deleted. You can close this page.")
    return render(request, "studies/guests/notice.html", {"study": guest.study, "notice": text})


def consent(request: HttpRequest, guest: Guest) -> None:
    enrolment.consent(guest, Visitor.of(guest.study, request.COOKIES.get(COOKIE, "")), _account(request))


def page(request: HttpRequest, guest: Guest, template: str, **context: Any) -> HttpResponse:
    role, token = links.role_of(guest), links.token_of(guest)
    context |= {"study": guest.study, "guest": guest, "home": links.personal_path(guest)}
    if guest.consented_at and template != "withdraw":
        context["withdrawal"] = reverse(f"studies:withdraw-{role}", args=[token])
    return render(request, f"studies/guests/{template}.html", context, status=400 if context.get("error") else 200)


def before_work(request: HttpRequest, guest: Guest, error: str) -> HttpResponse | None:
    """Return the page that stands between a guest and their work, if one does."""
    study = guest.study
    if closed := enrolment.why_closed(study, type(guest)):
        is_coming = bool(study.preview_of_id and study.stage in (Study.Stage.PREPARING, Study.Stage.DEALING))
        problem = stages.problem_of(study) if is_coming else None  # only the experimenter has a preview's link
        return page(request, guest, "notice", notice=closed, is_coming=is_coming, problem=problem, error=error)
    if guest.state == Guest.State.INVITED:
        if full := enrolment.why_no_room(study, type(guest)):
            return page(request, guest, "notice", notice=full)
        return page(request, guest, "consent", error=error, **wording.for_consent(study, links.role_of(guest)))
    return None


def completion(request: HttpRequest, guest: Guest, **context: Any) -> HttpResponse:
    study = guest.study
    code = study.completion_code if isinstance(guest, Participant) else study.rater_completion_code
    return page(
        request, guest, "finished", code=code, prolific=guest.recruit and links.PROLIFIC_RETURN + code, **context
    )


def _consent_page(request: HttpRequest, study: Study, role: str) -> HttpResponse:
    if closed := enrolment.why_closed(study, ROLES[role]) or enrolment.why_no_room(
        study, ROLES[role], by_open_link=True
    ):
        return render(request, "studies/guests/notice.html", {"study": study, "notice": closed})
    return render(request, "studies/guests/consent.html", {"study": study, **wording.for_consent(study, role)})


def _account(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None
