"""One sentence: its editor, translations, comments and history."""

from collections.abc import Callable
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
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
from revision.projects.questions import comments
from revision.projects.sentences import edits, queues
from translation.errors import UserError
from translation.markup.rewording import carried

CHANGES: dict[str, tuple[type[Form], Callable[..., object]]] = {
    "revise": (forms.RevisionForm, edits.revise),
    "restore": (forms.RestoreForm, edits.restore),
    "correct": (forms.CorrectionForm, edits.correct),
    "discard": (forms.WordingForm, edits.discard),
    "undiscard": (forms.LanguageForm, edits.undo_discards),
    "comment": (forms.CommentForm, comments.add),
}


@require_GET
def show(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    return render(request, "projects/sentence.html", _page(request, *access.sentence(request.user, sentence_id)))


@require_POST
def change(request: SignedInRequest, sentence_id: int, kind: str) -> HttpResponse:
    """Change a sentence. A change that is refused comes back with what was typed, beside the sentence as it now is."""
    member, sentence = access.sentence(request.user, sentence_id)
    form, apply = CHANGES[kind]
    try:
        apply(member, sentence, **form(request.POST).require_valid())
    except UserError as error:
        is_conflict = isinstance(error, ConflictError)
        context = _page(request, member, sentence) | {"unsaved": error, "is_conflict": is_conflict}
        return render(
            request,
            "projects/sentence.html",
            context | {"typed": {kind: request.POST}},
            status=409 if is_conflict else 400,
        )
    return redirect(onward(request, member) or _in_queue(request, reverse("sentence", args=[sentence_id])))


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


def onward(request: SignedInRequest, member: Membership) -> str | None:
    """Find where "next" leads: to the sentence that followed when the page was shown, or to the queue."""
    if (following := request.POST.get("next")) is None:
        return None
    if following.isascii() and following.isdecimal():
        return _in_queue(request, reverse("sentence", args=[following]))
    return _in_queue(request, reverse("queue", args=[member.project_id]))


def _in_queue(request: SignedInRequest, path: str) -> str:
    return f"{path}?{request.GET.urlencode()}" if request.GET else path


def _problem_of(comment: Comment) -> Problem | None:
    return lifecycle.problem_of(comment.question) if hasattr(comment, "question") else None


def _page(request: SignedInRequest, member: Membership, sentence: Sentence) -> dict[str, Any]:
    steps = edits.history(member, sentence)
    [entry] = entries(member.project, [sentence])
    engine = configuration.engines_of(member.project).get(entry.worst.now.language)
    remarks = list(sentence.comments.select_related("author", "revision", "question"))
    return heading(member) | {
        "subject": sentence,
        "entry": entry,
        "steps": steps,
        "corrections": sentence.corrections.select_related("author").order_by("-pk"),
        "open_comments": [(each, _problem_of(each)) for each in remarks if not each.is_resolved],
        "resolved_comments": [each for each in remarks if each.is_resolved],
        "neighbours": queues.neighbours(sentence),
        "following": queues.following(member, sentence, forms.FilterForm(request.GET).filters()),
        "workers": members.workers_of(member),
        "engine": engine,
        "has_memories": attachments.of(member.project).exists(),
        "discarded": set(sentence.discards.values_list("language", flat=True)),
        "analysis_problem": lifecycle.problem_of(getattr(sentence, "reanalysis", sentence.document)),
        # Opening a sentence must not spend a paid engine's budget, or put a score beside a memory's match.
        "checks_on_load": entry.worst.is_known
        or not (
            (engine and engine.is_paid) or configuration.chat_of(member.project) or entry.worst.now.origin == "memory"
        ),
    }
