"""A participant's one address, which always shows the step that they are at."""

import secrets
from http import HTTPStatus
from typing import Any

from django import forms
from django.db.models import BigIntegerField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRefresh

from revision.accounts.requests import full_address
from revision.api import ConflictError
from revision.checks.forms import Form, MessageField
from revision.studies import links
from revision.studies.design.questionnaire import as_asked
from revision.studies.models import Condition, Guest, Participant, Study, Trial
from revision.studies.pages import guests, wording
from revision.studies.participants import feedback, trials
from translation.errors import UserError


class WorkForm(Form):
    position = forms.IntegerField(min_value=0, max_value=BigIntegerField.MAX_BIGINT)
    text = MessageField()
    active_seconds = forms.FloatField(required=False, min_value=0)
    edits = forms.IntegerField(required=False, min_value=0)
    base = MessageField()
    tab = forms.SlugField(required=False, max_length=32)


class PollForm(Form):
    attempt = forms.IntegerField(min_value=1, max_value=BigIntegerField.MAX_BIGINT)


class Questionnaire(Form):
    """The questions at the end of a study, each of which may be skipped."""

    def __init__(self, data: Any, study: Study) -> None:
        super().__init__(data)
        for number, question in enumerate(map(as_asked, study.questions)):
            options = {"label": question["text"], "required": False}
            self.fields[f"question-{number}"] = (
                forms.ChoiceField(choices=list(enumerate(question["choices"])), widget=forms.RadioSelect, **options)
                if question["choices"]
                else forms.CharField(max_length=trials.LONGEST_ANSWER, widget=forms.Textarea({"rows": 2}), **options)
            )


@guests.by_personal_link
def participant(request: HttpRequest, token: str) -> HttpResponse:
    guest: Participant = links.find_guest("participant", token)
    if request.method != "POST":
        return _step(request, guest)
    is_partial, is_draft = "HX-Request" in request.headers, request.POST.get("action") == "save"
    try:
        _act(request, guest)
    except UserError as error:
        guest.refresh_from_db()
        is_conflict = isinstance(error, ConflictError)
        if is_draft:
            status = HTTPStatus.CONFLICT if isinstance(error, trials.NewerDraftError) else HTTPStatus.GONE
            return HttpResponse(str(error), "text/plain; charset=utf-8", status if is_conflict else 400)
        if is_partial:
            return HttpResponseClientRefresh() if is_conflict else _feedback(request, guest, error=str(error))
        return _step(request, guest, str(error), unsent=request.POST.get("text", "") if is_conflict else "")
    if is_draft:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _feedback(request, guest) if is_partial else redirect(request.path)


@guests.by_personal_link
def poll(request: HttpRequest, token: str) -> HttpResponse:
    form = PollForm(request.GET)
    return _feedback(request, links.find_guest("participant", token), form.is_valid() and form.cleaned_data["attempt"])


def _act(request: HttpRequest, guest: Participant) -> None:
    action = request.POST.get("action")
    if action == "consent":
        guests.consent(request, guest)
    elif action == "begin":
        trials.begin(guest)
    elif action == "questionnaire":
        typed = Questionnaire(request.POST, guest.study).require_valid().values()
        asked = zip(guest.study.questions, typed, strict=True)
        trials.answer_questions(guest, [each["choices"][int(a)] if a and each["choices"] else a for each, a in asked])
    else:
        fields = WorkForm(request.POST).require_valid()
        position, work = fields.pop("position"), trials.Work(**fields)
        if "take" in request.POST:
            trials.take(guest, position, work, request.POST["take"])
        else:
            {"check": trials.check, "answer": trials.answer}.get(action or "", trials.save)(guest, position, work)


def _step(request: HttpRequest, guest: Participant, error: str = "", unsent: str = "") -> HttpResponse:
    """Show the step that they are at. `unsent` is a wording that came from a page which was out of date."""
    study, refusal = guest.study, {"error": error, "unsent": unsent}
    if guest.state == Guest.State.DROPPED:
        if guest.is_cut_short:
            return guests.completion(request, guest)
        return guests.page(request, guest, "dropped", prolific=guest.recruit and links.PROLIFIC_HOME)
    if guest.state == Guest.State.FINISHED:
        if study.questions and guest.answers is None:
            form = Questionnaire(request.POST if request.POST.get("action") == "questionnaire" else None, study)
            return guests.page(request, guest, "questionnaire", form=form, **refusal)
        return guests.completion(request, guest, **refusal)
    if obstacle := guests.before_work(request, guest, error):
        return obstacle
    practice = study.practice.count()
    if not guest.has_read_instructions:
        link = full_address(request, request.path)
        return guests.page(request, guest, "instructions", practice=practice, link=link, **refusal)
    if not (trial := trials.show(guest)):
        return redirect(request.path)  # another tab has just finished
    is_refused = error and not unsent and request.POST.get("position") == str(trial.position)
    number, count = (trial.position, practice)
    if not trial.item.is_practice:
        number, count = trial.position - practice, study.sentences.count()
    earlier = guest.trials.filter(position=trial.position - 1).values_list("condition", flat=True).first()
    return guests.page(
        request,
        guest,
        "trial",
        trial={name: getattr(trial, name) for name in ("position", "text", "active_seconds", "edits")},
        tab=secrets.token_hex(8),
        original=trial.item.text,
        draft=request.POST.get("text", "") if is_refused else trial.text,
        is_practice=trial.item.is_practice,
        number=number,
        count=count,
        guidance=wording.CONDITIONS[Condition(trial.condition)],
        is_new_condition=earlier not in (None, trial.condition),
        **refusal,
        **_help(guest, trial),
    )


def _feedback(request: HttpRequest, guest: Participant, attempt: int | None = None, error: str = "") -> HttpResponse:
    trial = trials.current_trial(guest) if guest.state == Guest.State.WORKING else None
    if not trial or not trial.shown_at or (attempt and not trial.attempts.filter(pk=attempt).exists()):
        return HttpResponseClientRefresh()
    return render(request, "studies/guests/feedback.html", _help(guest, trial, attempt) | {"refusal": error})


def _help(guest: Participant, trial: Trial, attempt: int | None = None) -> dict[str, Any]:
    return {"help": feedback.of(trial, attempt), "poll": reverse("studies:poll", args=[links.token_of(guest)])}
