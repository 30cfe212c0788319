"""A project's memories, and their matches beside a sentence."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from revision.accounts.requests import SignedInRequest
from revision.actions import action
from revision.jobs import lifecycle
from revision.memories.access import managed_by, manages
from revision.projects import access
from revision.projects.memories import attachments, matches
from revision.projects.models import Right
from revision.projects.pages.forms import AttachmentForm
from revision.projects.pages.heading import heading
from revision.projects.questions import readers
from revision.projects.sentences.renditions import rendition
from translation.errors import UserError


@require_GET
def index(request: SignedInRequest, project_id: int) -> HttpResponse:
    member = access.member(request.user, project_id)
    member.require(Right.WORK)
    attached = list(attachments.of(member.project))
    context = {
        "attached": [(each, lifecycle.problem_of(each), manages(request.user, each.memory)) for each in attached],
        "has_written": any(each.is_written for each in attached),
        "available": managed_by(request.user).exclude(pk__in=[each.memory_id for each in attached]),
    }
    return render(request, "projects/memories.html", heading(member) | context)


@action
def attach(request: SignedInRequest, project_id: int) -> None:
    attachments.attach(access.member(request.user, project_id), **AttachmentForm(request.POST).require_valid())


@action
def attach_new(request: SignedInRequest, project_id: int) -> None:
    attachments.attach_new(access.member(request.user, project_id), request.POST.get("name", ""))


@action
def apply(request: SignedInRequest, project_id: int, memory_id: int) -> None:
    attachments.apply(access.member(request.user, project_id), memory_id)


@action
def detach(request: SignedInRequest, project_id: int, memory_id: int) -> None:
    attachments.detach(access.member(request.user, project_id), memory_id)


@require_GET
def show_matches(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    """Show a sentence's matches, apart from its page so that the page never waits for an index.

    Its buttons keep the queue's filters.
    """
    member, sentence = access.sentence(request.user, sentence_id)
    member.require(Right.WORK)
    try:
        language = readers.language_of(member, request.GET.get("language", ""))
    except UserError as error:
        return HttpResponse(str(error), content_type="text/plain; charset=utf-8", status=400)
    context = {"subject": sentence, "project": member.project, "now": rendition(sentence, language)}
    return render(
        request, "projects/sentence/matches.html", context | {"offers": matches.offers(member, sentence, language)}
    )
