"""The page on which a reader reads a document, and points at what they did not understand."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from revision.accounts.requests import SignedInRequest
from revision.actions import action
from revision.projects import access
from revision.projects.models import Comment
from revision.projects.pages.forms import QuestionForm
from revision.projects.pages.heading import heading
from revision.projects.pages.letter import Letter
from revision.projects.questions import comments, layout, readers
from translation.errors import UserError


def show(request: SignedInRequest, document_id: int) -> HttpResponse:
    member, document = access.document(request.user, document_id)
    if request.method == "POST":
        try:
            readers.choose_language(member, request.POST.get("language", ""))
        except UserError as error:
            messages.error(request, str(error))
        return redirect(request.get_full_path())
    language = readers.language_of(member)
    reading = layout.read(document, language, request.GET.get("page"), request.GET.get("at", ""))
    context = letter(reading, readers.asked_by(member, document, language), lambda pk: reverse("ask", args=[pk]))
    context |= {"document": document, "language": language, "longest_note": comments.MAX_NOTE}
    return render(request, "projects/reading.html", heading(member) | context)


def letter(reading: layout.Reading, asked: QuerySet[Comment], ask_at: Callable[[int], str]) -> dict[str, Any]:
    """Gather what a page of a translation shows, to a member or by a public link."""
    own = list(asked.prefetch_related("question__replies__author"))
    html = Letter(reading, [each.question for each in own], {pk: ask_at(pk) for pk in reading.lines}).html()
    return {"letter": html, "page": reading.page, "asked": own}


def plain_refusal(error: UserError, status: int = 400) -> HttpResponse:
    return HttpResponse(str(error), status=status, content_type="text/plain; charset=utf-8")


@require_POST
def ask(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    """Take a reader's question. The form is sent by a script, and stays as it was typed if it is refused."""
    member, sentence = access.sentence(request.user, sentence_id)
    try:
        comments.ask(member, sentence, **QuestionForm(request.POST).require_valid())
    except UserError as error:
        return plain_refusal(error)
    return HttpResponse(status=204)


@action
def acknowledge(request: SignedInRequest, comment_id: int) -> HttpResponse:
    document, question = access.own_question(request.user, comment_id)
    comments.acknowledge(question)
    page, at = reverse("read", args=[document.pk]), question.comment.sentence_id
    return redirect(f"{page}?at={at}#s{at}")
