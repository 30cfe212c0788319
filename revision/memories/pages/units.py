"""Adding, editing and deleting one unit."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from revision.accounts.requests import SignedInRequest
from revision.actions import action, refusals_in
from revision.memories import catalog, stored, units
from revision.memories.access import Level, Viewer
from revision.memories.models import Memory, StoredUnit
from revision.memories.pages.common import languages_of, opened
from revision.memories.pages.forms import NewUnitForm, NewVariantForm, VariantForm
from translation.formats.tmx.model import Variant
from translation.formats.tmx.segments import plain_text
from translation.memory.languages import first_pair


def add(request: SignedInRequest, memory_id: int) -> HttpResponse:
    memory, context = opened(request, memory_id, Level.EDIT)
    languages = languages_of(memory)
    initial = dict(zip(["source", "target"], first_pair(languages) or ["ja", "en"], strict=False))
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
    """Show a box for each of a unit's languages and one for adding another. Save takes all that changed, or none."""
    memory, context = opened(request, memory_id, Level.EDIT)
    unit = stored.to_unit(get_object_or_404(StoredUnit.objects.of(memory), pk=unit_id).content)
    posted = request.POST.copy()
    forms = [
        VariantForm(posted if f"{place}-text" in posted else None, prefix=str(place), initial=_initial(variant))
        for place, variant in enumerate(unit.variants)
    ]
    is_adding = any(posted.get(f"new-{name}", "").strip() for name in ("language", "text"))
    addition = NewVariantForm(posted if is_adding else None, prefix="new", use_required_attribute=False)
    if request.method == "POST":
        changed: list[Form] = [*filter(_is_changed, forms), *([addition] if is_adding else [])]
        if _save(memory, unit_id, changed, request.user.username):
            messages.success(request, _("The unit has been saved.") if changed else _("Nothing has changed."))
            return redirect("memories:unit", memory_id, unit_id)
        for form in forms:
            if form in changed and form.non_field_errors():  # a colleague's text has now been shown
                posted[form.add_prefix("seen")] = form.initial["seen"]
            elif form not in changed:
                forms[forms.index(form)] = VariantForm(prefix=form.prefix, initial=form.initial)
    context |= {"unit": unit, "unit_id": unit_id, "forms": forms, "addition": addition}
    return render(request, "memories/unit.html", context)


@action
def delete(request: SignedInRequest, memory_id: int, unit_id: int) -> HttpResponse:
    units.delete_unit(Viewer(request.user).memory(memory_id, Level.EDIT), unit_id)
    catalog.erase_in_background()
    messages.success(request, _("The unit has been deleted."))
    return redirect("memories:memory", memory_id)


@transaction.atomic
def _save(memory: Memory, unit_id: int, forms: list[Form], author: str) -> bool:
    for form in filter(Form.is_valid, forms):
        typed = form.cleaned_data
        options = {"markup": typed["markup"], "seen": typed.get("seen", ""), "is_new": "seen" not in typed}
        with refusals_in(form):
            units.edit_unit(memory, unit_id, (typed["language"], typed["text"]), author=author, **options)
    transaction.set_rollback(is_refused := any(form.errors for form in forms))
    return not is_refused


def _initial(variant: Variant) -> dict[str, Any]:
    has_codes = "<" in variant.segment
    text = variant.segment if has_codes else plain_text(variant.segment)
    digests = {"seen": units.digest(variant.segment), "shown": _digest(text, has_codes)}
    return {"language": variant.language, "text": text, "markup": has_codes} | digests


def _is_changed(form: VariantForm) -> bool:
    return form.is_bound and _digest(form["text"].data, form["markup"].data) != form["shown"].data


def _digest(text: str, markup: bool) -> str:
    # A browser sends every kind of line break as CR LF.
    return units.digest(f"{markup}:" + text.replace("\r\n", "\n").replace("\r", "\n"))
