"""The page on which a reader reads a document, and points at what they did not understand."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from revision.accounts.requests import SignedInRequest
from revision.actions import action
from revision.projects import access
from revision.projects.pages.forms import QuestionForm
from revision.projects.pages.heading import heading
from revision.projects.questions import comments, readers
from revision.projects.sentences.renditions import rendition
from translation.errors import UserError

SENTENCES_A_PAGE = 200


def show(request: SignedInRequest, document_id: int) -> HttpResponse:
    member, document = access.document(request.user, document_id)
    if request.method == "POST":
        try:
            readers.choose_language(member, request.POST.get("language", ""))
        except UserError as error:
            messages.error(request, str(error))
        return redirect(request.get_full_path())
    language = readers.language_of(member)
    page = Paginator(readers.sentences(member, document, language), SENTENCES_A_PAGE).get_page(request.GET.get("page"))
    context = {"document": document, "language": language, "page": page}
    return render(
        request,
        "projects/reading.html",
        heading(member) | context | {"lines": [rendition(each, language) for each in page]},
    )


@require_POST
def ask(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    """Take a reader's question. The form is sent by a script, and stays as it was typed if it is refused."""
    member, sentence = access.sentence(request.user, sentence_id)
    try:
        comments.ask(member, sentence, **QuestionForm(request.POST).require_valid())
    except UserError as error:
        return HttpResponse(str(error), status=400, content_type="text/plain; charset=utf-8")
    return HttpResponse(status=204)


@action
def acknowledge(request: SignedInRequest, comment_id: int) -> HttpResponse:
    member, comment = access.comment(request.user, comment_id)
    comments.acknowledge(member, comment)
    page = comment.sentence.position // SENTENCES_A_PAGE + 1
    return redirect(f"{reverse('read', args=[comment.sentence.document_id])}?page={page}#s{comment.sentence_id}")
