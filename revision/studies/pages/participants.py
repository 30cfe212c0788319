"""A participant's one address, which always shows the step that they are at."""

from typing import Any

from django import forms
from django.db.models import BigIntegerField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRefresh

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
    is_partial = "HX-Request" in request.headers
    try:
        _act(request, guest)
    except UserError as error:
        guest.refresh_from_db()
        if is_partial and not isinstance(error, ConflictError):
            return _feedback(request, guest, error=str(error))
        return HttpResponseClientRefresh() if is_partial else _step(request, guest, str(error))
    if request.POST.get("action") == "save":
        return HttpResponse(status=204)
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
        guest.note(has_read_instructions=True)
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


def _step(request: HttpRequest, guest: Participant, error: str = "") -> HttpResponse:
    study = guest.study
    if guest.state == Guest.State.DROPPED:
        return guests.page(request, guest, "dropped")
    if guest.state == Guest.State.FINISHED:
        if study.questions and guest.answers is None:
            form = Questionnaire(request.POST if request.POST.get("action") == "questionnaire" else None, study)
            return guests.page(request, guest, "questionnaire", form=form)
        return guests.completion(request, guest, error=error)
    if obstacle := guests.before_work(request, guest, error):
        return obstacle
    practice = study.practice.count()
    if not guest.has_read_instructions:
        return guests.page(request, guest, "instructions", practice=practice, link=links.address(request, request.path))
    if not (trial := trials.show(guest)):
        return redirect(request.path)  # another tab has just finished
    is_refused = error and request.POST.get("position") == str(trial.position)
    number, count = (trial.position, practice)
    if not trial.item.is_practice:
        number, count = trial.position - practice, study.sentences.count()
    earlier = guest.trials.filter(position=trial.position - 1).values_list("condition", flat=True).first()
    return guests.page(
        request,
        guest,
        "trial",
        error=error,
        trial={name: getattr(trial, name) for name in ("position", "active_seconds", "edits")},
        original=trial.item.text,
        draft=request.POST.get("text", "") if is_refused else trial.text,
        is_practice=trial.item.is_practice,
        number=number,
        count=count,
        guidance=wording.CONDITIONS[Condition(trial.condition)],
        is_new_condition=earlier not in (None, trial.condition),
        **_help(guest, trial),
    )


def _feedback(request: HttpRequest, guest: Participant, attempt: int | None = None, error: str = "") -> HttpResponse:
    trial = trials.current_trial(guest) if guest.state == Guest.State.WORKING else None
    if not trial or not trial.shown_at or (attempt and not trial.attempts.filter(pk=attempt).exists()):
        return HttpResponseClientRefresh()
    return render(request, "studies/guests/feedback.html", _help(guest, trial, attempt) | {"refusal": error})


def _help(guest: Participant, trial: Trial, attempt: int | None = None) -> dict[str, Any]:
    return {"help": feedback.of(trial, attempt), "poll": reverse("studies:poll", args=[links.token_of(guest)])}
