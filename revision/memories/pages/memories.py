"""The list of memories, and searching or browsing one."""

from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET

from revision.accounts.requests import SignedInRequest
from revision.actions import action, refusals_in
from revision.memories import catalog, searches, stored, units
from revision.memories.access import Level, Viewer
from revision.memories.models import Memory
from revision.memories.pages.common import languages_of, opened
from revision.memories.pages.forms import NameForm, SearchForm
from translation.formats.tmx.model import Unit, Variant
from translation.formats.tmx.segments import from_text
from translation.memory.languages import compatible, first_pair

UNITS_A_PAGE, VARIANTS_A_UNIT = 30, 4


def index(request: SignedInRequest) -> HttpResponse:
    form = NameForm(request.POST or None)
    if form.is_valid():
        with refusals_in(form):
            return redirect("memories:imports", catalog.create_memory(form.cleaned_data["name"], request.user).pk)
    viewer = Viewer(request.user)
    memories = [(memory, viewer.shares(memory)) for memory in viewer.memories()]
    context = {"form": form, "memories": memories, "deleted": viewer.deleted(), "days": settings.ORIKAESHI_TRASH_DAYS}
    return render(request, "memories/index.html", context)


@require_GET
def summary(request: SignedInRequest, memory_id: int) -> HttpResponse:
    """Show a memory's size. It comes apart from the list, since counting a large memory takes a moment."""
    return render(request, "memories/summary.html", opened(request, memory_id, Level.SEARCH)[1])


@require_GET
def show(request: SignedInRequest, memory_id: int) -> HttpResponse:
    memory, context = opened(request, memory_id, Level.SEARCH)
    languages = languages_of(memory)
    chosen = dict(zip(["source", "target"], first_pair(languages) * 2, strict=False)) | request.GET.dict()
    context |= {"languages": languages, "chosen": {"threshold": searches.THRESHOLD} | chosen}
    if chosen.get("q", "").strip():
        context["form"] = form = SearchForm(chosen)
        if form.is_valid():
            with refusals_in(form):
                context |= _search(memory, **form.cleaned_data)
    else:
        pages = Paginator(units.LatestFirst(memory), UNITS_A_PAGE)
        context["page"] = page = pages.get_page(request.GET.get("page"))
        shown = {row.pk: stored.to_unit(row.content) for row in page}
        context["units"] = [(unit_id, unit, _in_brief(unit, chosen)) for unit_id, unit in shown.items()]
    return render(request, "memories/search.html", context)


@action
def rename(request: SignedInRequest, memory_id: int) -> None:
    catalog.rename_memory(Viewer(request.user).memory(memory_id, Level.MANAGE), request.POST.get("name", ""))


@action
def delete(request: SignedInRequest, memory_id: int) -> HttpResponse:
    catalog.delete_memory(Viewer(request.user).memory(memory_id, Level.MANAGE))
    return redirect("memories:index")


@action
def restore(request: SignedInRequest, memory_id: int) -> HttpResponse:
    catalog.restore_memory(get_object_or_404(Viewer(request.user).deleted(), pk=memory_id))
    return redirect("memories:memory", memory_id)


def _in_brief(unit: Unit, chosen: dict[str, str]) -> list[Variant]:
    """Pick a few of a unit's languages, since it may have scores of them. Those that are chosen come first."""

    def order(variant: Variant) -> list[bool]:
        return [not compatible(variant.language, chosen.get(side, "")) for side in ("source", "target")]

    return sorted(unit.variants, key=order)[:VARIANTS_A_UNIT]


def _search(memory: Memory, q: str, source: str, target: str, threshold: int, concordance: bool) -> dict[str, Any]:
    searcher, notices = searches.searcher_with_notices(memory, source, target)
    limit = searches.MOST_RESULTS if concordance else searches.CONCORDANCES
    matches = searcher.concordance(q, limit) if concordance else searcher.fuzzy(from_text(q), threshold, limit)
    return {"matches": matches, "notices": notices, "is_cut_short": len(matches) == limit}
