"""Adding, editing and deleting one unit."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from revision.accounts.requests import SignedInRequest
from revision.actions import action, refusals_in
from revision.memories import stored, units
from revision.memories.access import Level, Viewer
from revision.memories.models import StoredUnit
from revision.memories.pages.common import languages_of, opened
from revision.memories.pages.forms import NewUnitForm, VariantForm
from translation.formats.tmx.model import Variant
from translation.formats.tmx.segments import plain_text


def add(request: SignedInRequest, memory_id: int) -> HttpResponse:
    memory, context = opened(request, memory_id, Level.EDIT)
    languages = languages_of(memory)
    initial = dict(zip(["source", "target"], languages or ["ja", "en"], strict=False))
    form = NewUnitForm(request.POST or None, initial=initial)
    if form.is_valid():
        typed = form.cleaned_data
        with refusals_in(form):
            source, target = (typed["source"], typed["original"]), (typed["target"], typed["translation"])
            units.add_unit(
                memory, units.make_unit(source, target, markup=typed["markup"], author=request.user.username)
            )
            return redirect("memories:memory", memory_id)
    return render(request, "memories/add.html", context | {"form": form, "languages": languages})


def edit(request: SignedInRequest, memory_id: int, unit_id: int) -> HttpResponse:
    """Show a form for each of a unit's languages, and a last one for adding another."""
    memory, context = opened(request, memory_id, Level.EDIT)
    unit = stored.to_unit(get_object_or_404(StoredUnit.objects.of(memory), pk=unit_id).content)
    forms = [
        VariantForm(request.POST if f"{place}-text" in request.POST else None, prefix=str(place), initial=initial)
        for place, initial in enumerate([*map(_initial, unit.variants), {}])
    ]
    for form in filter(VariantForm.is_valid, forms):
        typed = form.cleaned_data
        with refusals_in(form):
            text = (typed["language"], typed["text"])
            units.edit_unit(memory, unit_id, text, markup=typed["markup"], author=request.user.username)
            messages.success(request, _("The unit has been saved."))
            return redirect("memories:unit", memory_id, unit_id)
    return render(request, "memories/unit.html", context | {"unit": unit, "unit_id": unit_id, "forms": forms})


@action
def delete(request: SignedInRequest, memory_id: int, unit_id: int) -> HttpResponse:
    units.delete_unit(Viewer(request.user).memory(memory_id, Level.EDIT), unit_id)
    messages.success(request, _("The unit has been deleted."))
    return redirect("memories:memory", memory_id)


def _initial(variant: Variant) -> dict[str, Any]:
    has_codes = "<" in variant.segment
    text = variant.segment if has_codes else plain_text(variant.segment)
    return {"language": variant.language, "text": text, "markup": has_codes}
