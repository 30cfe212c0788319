"""One sentence: its editor, translations, comments and history."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from revision.accounts.requests import SignedInRequest
from revision.actions import action
from revision.api import ConflictError
from revision.checks import views as check_views
from revision.checks.forms import Form
from revision.jobs import lifecycle
from revision.jobs.faults import Problem
from revision.projects import access, configuration, members
from revision.projects.memories import attachments
from revision.projects.models import Comment, Membership, Right, Sentence
from revision.projects.pages import forms
from revision.projects.pages.heading import heading
from revision.projects.pages.results import entries
from revision.projects.pages.work_form import WorkForm
from revision.projects.questions import comments
from revision.projects.sentences import edits, history, queues, typed_work
from translation.errors import UserError
from translation.markup.rewording import carried

CHANGES: dict[str, tuple[type[Form], Callable[..., object]]] = {
    "restore": (forms.RestoreForm, edits.restore),
    "correct": (forms.CorrectionForm, edits.correct),
    "discard": (forms.WordingForm, edits.discard),
    "undiscard": (forms.LanguageForm, edits.undo_discards),
}
UNDECIDED = {
    "changed": _(
        "This sentence has changed since you opened it, so it was not approved or reopened. Please look at it again."
        " Anything that you typed has been saved."
    ),
    "untranslated": _(
        "This text has no translation yet, so it was not approved. Approve it once you have read its translation."
        " Anything that you typed has been saved."
    ),
    "outdated": _(
        "A correction is of an earlier text, so the sentence was not approved. Check the correction, and save it again."
        " Anything that you typed has been saved."
    ),
}


@require_GET
def show(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    return render(request, "projects/sentence.html", _page(request, *access.sentence(request.user, sentence_id)))


@require_POST
def save(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    """Save all that is typed on the page. If that is refused, it all comes back, beside the sentence as it now is."""
    member, sentence = access.sentence(request.user, sentence_id)
    member.require(Right.WORK)
    form = WorkForm(request.POST, sentence)
    try:
        reason = typed_work.save(member, sentence, form.work())
    except UserError as error:
        return _refused(request, sentence_id, error, form.typed())
    if reason:
        messages.warning(request, UNDECIDED[reason])
    elif "next" in request.POST or form.cleaned_data["do"] == "approve":
        return redirect(_onward(request, member))
    return redirect(_with_query(reverse("sentence", args=[sentence_id]), request.GET))


@require_POST
def change(request: SignedInRequest, sentence_id: int, kind: str) -> HttpResponse:
    """Take one of the steps that need no typing, such as restoring a revision or using a match."""
    form, apply = CHANGES[kind]
    try:
        apply(*access.sentence(request.user, sentence_id), **form(request.POST).require_valid())
    except UserError as error:
        return _refused(request, sentence_id, error, {})
    return redirect(_with_query(reverse("sentence", args=[sentence_id]), request.GET))


@require_POST
def try_wording(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    member, sentence = access.sentence(request.user, sentence_id)
    try:
        check = edits.try_wording(member, sentence, **forms.WordingForm(request.POST).require_valid())
    except UserError as error:
        return render(request, "check/refusal.html", {"refusal": error})
    return render(request, "check/submitted.html", check_views.results(check))


@require_POST
def carry_tags(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    """Give the editor a rewrite, which is plain text, with the sentence's chips put back."""
    access.sentence(request.user, sentence_id)[0].require(Right.REVISE)
    if not (form := forms.RewriteForm(request.POST)).is_valid():
        return JsonResponse(form.errors, status=400)
    return JsonResponse({"tagged": carried(form.cleaned_data["tagged"], form.cleaned_data["text"])})


@action
def resolve_comment(request: SignedInRequest, comment_id: int) -> None:
    comments.resolve(*access.comment(request.user, comment_id))


@action
def retry_question(request: SignedInRequest, comment_id: int) -> None:
    comments.retry(*access.comment(request.user, comment_id))


def _refused(request: SignedInRequest, sentence_id: int, error: UserError, typed: dict[str, str]) -> HttpResponse:
    context = _page(request, *access.sentence(request.user, sentence_id))
    is_conflict = isinstance(error, ConflictError)
    context |= {"unsaved": error, "is_conflict": is_conflict, "typed": typed}
    return render(request, "projects/sentence.html", context, status=409 if is_conflict else 400)


def _onward(request: SignedInRequest, member: Membership) -> str:
    """Find where "next" leads: to the sentence that followed when the page was shown, or to the queue."""
    following, filters = request.POST.get("following", ""), request.GET.copy()
    for name in queues.Place._fields:
        filters.pop(name, None)
    if following.isascii() and following.isdecimal():
        return _with_query(reverse("sentence", args=[following]), filters)
    return _with_query(reverse("queue", args=[member.project_id]), filters)


def _with_query(path: str, query: QueryDict) -> str:
    return f"{path}?{query.urlencode()}" if query else path


def _problem_of(comment: Comment) -> Problem | None:
    jobs = [comment.question, *comment.question.replies.all()] if hasattr(comment, "question") else []
    return next(filter(None, map(lifecycle.problem_of, jobs)), None)


def _page(request: SignedInRequest, member: Membership, sentence: Sentence) -> dict[str, Any]:
    events = history.events(member, sentence)
    place = forms.PlaceForm(request.GET).place(sentence)
    [entry] = entries(member.project, [sentence])
    engines = configuration.engines_of(member.project)
    engine = engines.get(entry.worst.now.language)
    found = sentence.comments.select_related("author", "revision", "question")
    remarks = [(each, _problem_of(each)) for each in found.prefetch_related("question__replies__author")]
    return heading(member) | {
        "subject": sentence,
        "entry": entry,
        "events": events,
        "place": place,
        "can_revise": Right.REVISE in member.rights and not sentence.is_formula,
        "last_comment": max((each.pk for each, _problem in remarks), default=0),
        # A reply that could not be translated stays in view, with its Retry button.
        "open_comments": [(each, problem) for each, problem in remarks if problem or not each.is_resolved],
        "resolved_comments": [each for each, problem in remarks if each.is_resolved and not problem],
        "neighbours": queues.neighbours(sentence),
        "following": queues.following(member, sentence, forms.FilterForm(request.GET).filters(), place),
        "workers": members.workers_of(member),
        "engine": engine,
        "routes": [(result, engines.get(result.now.language)) for result in entry.results],
        "has_memories": attachments.of(member.project).exists(),
        "discarded": set(sentence.discards.values_list("language", flat=True)),
        "analysis_problem": lifecycle.problem_of(getattr(sentence, "reanalysis", sentence.document)),
        # Opening a sentence must not spend a paid engine's budget, or put a score beside a memory's match.
        "checks_on_load": entry.worst.is_known
        or not (
            (engine and engine.is_paid) or configuration.chat_of(member.project) or entry.worst.now.origin == "memory"
        ),
    }
