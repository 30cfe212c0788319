"""A rater's one address, which shows the card in their hand."""

from django import forms
from django.db.models import BigIntegerField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from revision.checks.forms import Form
from revision.studies import enrolment, links
from revision.studies.grading import grades, hands
from revision.studies.models import Grade, Guest, Rater
from revision.studies.pages import guests, wording
from translation.errors import UserError


class HeldForm(Form):
    held = forms.IntegerField(min_value=0, max_value=BigIntegerField.MAX_BIGINT)


class GradeForm(HeldForm):
    value = forms.IntegerField(error_messages={"required": _("Choose a grade.")})


@guests.by_personal_link
def rater(request: HttpRequest, token: str) -> HttpResponse:
    guest: Rater = links.find_guest("rater", token)
    if request.method != "POST":
        return _step(request, guest)
    try:
        _act(request, guest)
    except UserError as error:
        guest.refresh_from_db()
        return _step(request, guest, str(error))
    return redirect(request.path)


def _act(request: HttpRequest, guest: Rater) -> None:
    action = request.POST.get("action")
    if action == "consent":
        guests.consent(request, guest)
    elif action == "more":
        grades.ask_for_more(guest)
    elif action == "meaning":
        kept = {key: answer == "kept" for key, answer in request.POST.items() if answer in ("kept", "changed")}
        grades.judge_meaning(guest, HeldForm(request.POST).require_valid()["held"], kept)
    else:
        typed = GradeForm(request.POST).require_valid()
        grades.grade(guest, typed["held"], typed["value"], request.POST.getlist("markup"))


def _step(request: HttpRequest, guest: Rater, error: str = "") -> HttpResponse:
    if guest.state in (Guest.State.INVITED, Guest.State.WORKING):
        # One whom the study closed on has done all that they could.
        is_cut_short = guest.state == Guest.State.WORKING and hands.graded_by(guest)
        if obstacle := guests.before_work(request, guest, error):
            return guests.completion(request, guest) if is_cut_short else obstacle
        if held := hands.in_hand(guest):
            return _card(request, guest, held, error)
    is_open = guest.state == Guest.State.FINISHED and not enrolment.why_closed(guest.study, Rater)
    return guests.completion(request, guest, error=error, has_more=is_open and hands.has_more(guest))


def _card(request: HttpRequest, guest: Rater, held: Grade, error: str) -> HttpResponse:
    """Show a card. Only what a rater may see is given to the template."""
    card, study, done = held.card, guest.study, hands.graded_by(guest)
    shown = {"held": held.pk, "source": card.item.text, "done": done, "count": done + hands.share_of(guest)}
    if held.value is not None:
        return guests.page(request, guest, "meaning", error=error, revisions=grades.revisions_behind(card), **shown)
    return guests.page(
        request,
        guest,
        "card",
        error=error,
        translation=card.translation,
        reference=card.item.reference,
        expected=card.expected and study.grade_names[card.expected],
        scale=wording.scale(study),
        markup={kind: wording.MARKUP_ERRORS[kind] for kind in grades.errors_to_mark(card)},
        **shown,
    )
