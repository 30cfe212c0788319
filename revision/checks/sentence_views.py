"""What opens from one sentence of the check page: its table, and an underline's reasons."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from revision.accounts.requests import SignedInRequest
from revision.api import ConflictError
from revision.checks import cards, dismissals, follow_ups, presentation
from revision.checks.models import CheckedSentence, FollowUp
from revision.checks.presentation import ShownSentence
from revision.checks.views import render_update
from revision.engines import catalog
from revision.jobs import lifecycle
from translation.text.spans import Span


@require_http_methods(["GET", "POST"])
def table(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    sentence = own_sentence(request, sentence_id)
    try:
        context = follow(request, sentence, FollowUp.Kind.TABLE)
    except ConflictError:
        return render(request, "check/stale.html")
    if analysis := context["follow_up"].result:
        context["sentence"] = replace(sentence, analysis=analysis)
    return render(request, "check/table.html", context)


@require_GET
def underline(request: SignedInRequest, sentence_id: int, number: int) -> HttpResponse:
    sentence = own_sentence(request, sentence_id)
    context = {
        "sentence": sentence,
        "underline": sentence.underline(number),
        "engine": catalog.all_engines().get(sentence.check.engine),
        "was_asked": follow_ups.asked(sentence.row, FollowUp.Kind.REWRITES).exists(),
    }
    return render(request, "check/underline.html", context)


@require_POST
def dismiss(request: SignedInRequest, sentence_id: int, number: int) -> HttpResponse:
    sentence = own_sentence(request, sentence_id)
    dismissed = sentence.underline(number)
    dismissals.dismiss(sentence.check, dismissed.digest)
    return _render_sharing(request, sentence, {dismissed.digest})


@require_POST
def restore(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    sentence = own_sentence(request, sentence_id)
    digests = {each.digest for each in sentence.all_underlines}
    dismissals.restore_underlines(sentence.check, digests)
    return _render_sharing(request, sentence, digests)


def own_sentence(request: SignedInRequest, sentence_id: int) -> ShownSentence:
    own = CheckedSentence.objects.filter(parent__owner=request.user, is_done=True).select_related("parent")
    row = get_object_or_404(own.exclude(analysis__verdict="unchecked"), pk=sentence_id)
    return presentation.shown(row.parent, [row])[0]


def follow(
    request: SignedInRequest, sentence: ShownSentence, kind: str, selection: Span = follow_ups.WHOLE
) -> dict[str, Any]:
    """Return a sentence's follow-up. A POST asks for it or retries it, and a GET only looks."""
    if request.method == "POST":
        follow_up = follow_ups.request(sentence.row, kind, selection)
    else:
        follow_up = get_object_or_404(follow_ups.asked(sentence.row, kind, selection))
    problem = lifecycle.problem_of(follow_up)
    return {"sentence": sentence, "check": sentence.check, "follow_up": follow_up, "problem": problem}


def _render_sharing(request: SignedInRequest, sentence: ShownSentence, digests: set[str]) -> HttpResponse:
    """Sends again every card that has one of these underlines."""
    on_page = sentence.check.sentences.filter(position__lt=cards.on_page(request))
    changed = [
        other
        for other in presentation.shown(sentence.check, on_page)
        if any(each.digest in digests for each in other.all_underlines)
    ]
    return render_update(request, sentence.check, changed, swap=True)
