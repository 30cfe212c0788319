"""The check page's questions: showing one, calling it clear, and having its readings translated."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from revision.accounts.requests import SignedInRequest
from revision.checks import cards, dismissals, presentation, submissions
from revision.checks.presentation import ShownSentence
from revision.checks.sentence_views import own_sentence
from revision.checks.views import render_update


@require_GET
def show(request: SignedInRequest, sentence_id: int, number: int) -> HttpResponse:
    sentence = own_sentence(request, sentence_id)
    context = {"sentence": sentence, "question": sentence.question(number), "is_interactive": True}
    return render(request, "check/question.html", context | {"is_in_popover": True})


@require_POST
def clear(request: SignedInRequest, sentence_id: int, number: int) -> HttpResponse:
    sentence = own_sentence(request, sentence_id)
    digest = sentence.question(number).digest
    dismissals.dismiss(sentence.check, digest)
    return _render_sharing(request, sentence, {digest})


@require_POST
def reopen(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    sentence = own_sentence(request, sentence_id)
    digests = {each.digest for each in sentence.all_questions}
    dismissals.reopen_questions(sentence.check, digests)
    return _render_sharing(request, sentence, digests)


@require_POST
def translate_readings(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    sentence = own_sentence(request, sentence_id)
    submissions.translate_readings(sentence)
    rows = sentence.check.sentences.filter(pk=sentence_id)
    return render_update(request, sentence.check, presentation.shown(sentence.check, rows), swap=True, is_complete=True)


def _render_sharing(request: SignedInRequest, sentence: ShownSentence, digests: set[str]) -> HttpResponse:
    """Send again every card that has one of these questions."""
    on_page = presentation.asked(sentence.check).filter(position__lt=cards.on_page(request))
    changed = [
        other
        for other in presentation.shown(sentence.check, on_page)
        if any(each.digest in digests for each in other.all_questions)
    ]
    return render_update(request, sentence.check, changed, swap=True)
