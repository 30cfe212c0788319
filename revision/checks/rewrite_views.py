"""The check page's rewrites: of an underline, of a whole sentence, or of the words that the writer selected."""

from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from revision.accounts.requests import SignedInRequest
from revision.api import ConflictError
from revision.checks import accepted_rewrites, follow_ups
from revision.checks.models import FollowUp
from revision.checks.presentation import ShownSentence
from revision.checks.sentence_views import follow, own_sentence
from revision.engines import catalog
from translation.errors import UserError
from translation.text.spans import Span


@require_GET
def panel(request: SignedInRequest, sentence_id: int) -> HttpResponse:
    sentence = own_sentence(request, sentence_id)
    try:
        selection = _selection(request, sentence)
    except UserError as error:
        return _refusal(error)
    context = {
        "sentence": sentence,
        "words": selection.of(sentence.text),
        "rewrites_url": reverse("rewrites", args=[sentence_id], query=request.GET),
        "engine": catalog.all_engines().get(sentence.check.engine),
        "was_asked": follow_ups.asked(sentence.row, FollowUp.Kind.REWRITES, selection).exists(),
    }
    return render(request, "check/rewrite_panel.html", context)


@require_http_methods(["GET", "POST"])
def rewrites(request: SignedInRequest, sentence_id: int, kind: str, number: int | None = None) -> HttpResponse:
    """With the `number` of an underline, show only the rewrites that may mend it."""
    sentence = own_sentence(request, sentence_id)
    try:
        context = follow(request, sentence, kind, _selection(request, sentence))
    except ConflictError:
        return render(request, "check/stale.html")
    except UserError as error:
        return _refusal(error)
    context["offers"] = [
        sentence.offer(suggestion) | {"place": place}
        for place, suggestion in enumerate(context["follow_up"].result or ())
        if number is None or number in suggestion["underlines"]
    ]
    if kind == FollowUp.Kind.REWRITES:
        place = [sentence_id] if number is None else [sentence_id, number]
        context["chat"] = catalog.rewriting_chat(sentence.check.scope)
        context["chat_url"] = reverse("chat-rewrites", args=place, query=request.GET)
    return render(request, "check/rewrites.html", context)


@require_POST
def accept(request: SignedInRequest, follow_up_id: int, place: int) -> HttpResponse:
    own = FollowUp.objects.filter(sentence__parent__owner=request.user).exclude(kind=FollowUp.Kind.TABLE)
    follow_up = get_object_or_404(own, pk=follow_up_id)
    if not follow_up.result or place >= len(follow_up.result):
        raise Http404
    accepted_rewrites.accept(request.user, follow_up, follow_up.result[place])
    return HttpResponse(status=204)


def _selection(request: SignedInRequest, sentence: ShownSentence) -> Span:
    try:
        start, end = (int(request.GET[name]) if name in request.GET else None for name in ("start", "end"))
    except ValueError:
        raise Http404 from None
    return follow_ups.selection_in(sentence.row, start, end)


def _refusal(error: UserError) -> HttpResponse:
    return HttpResponseBadRequest(str(error), content_type="text/plain; charset=utf-8")
