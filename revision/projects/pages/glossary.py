"""A project's glossary, its files, and adding a term from an underline."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET, require_POST

from revision.accounts.requests import SignedInRequest
from revision.actions import action, refusals_in
from revision.checks.forms import Form
from revision.engines.templatetags.languages import language
from revision.projects import access, glossary
from revision.projects.models import Project, Right
from revision.projects.pages.heading import heading
from translation.errors import UserError
from translation.formats.glossaries import SUFFIXES

TERMS_A_PAGE = 100


class TermForm(Form):
    text = forms.CharField(label=gettext_lazy("Term"))

    def __init__(self, data: Any, project: Project, initial: dict[str, str] | None = None) -> None:
        super().__init__(data, prefix="term", initial=initial)
        for tag in project.languages:
            self.fields[tag] = forms.CharField(label=language(tag), required=False)
            self.fields[tag].widget.attrs["placeholder"] = _("Kept as it is")

    def entry(self) -> tuple[str, dict[str, str]]:
        translations = dict(self.cleaned_data)
        return translations.pop("text"), translations


class UnderlinedTermForm(Form):
    term = forms.CharField()
    language = forms.CharField()
    fixed = forms.CharField(required=False)


class GlossaryFileForm(Form):
    file = forms.FileField(max_length=200, allow_empty_file=True)


def index(request: SignedInRequest, project_id: int) -> HttpResponse:
    member = access.member(request.user, project_id)
    member.require(Right.WORK)
    form = TermForm(request.POST or None, member.project)
    if form.is_valid():
        with refusals_in(form):
            glossary.set_term(member, *form.entry())
            return redirect("glossary", project_id)
    wanted, languages = request.GET.get("q", "").strip().casefold(), member.project.languages
    terms = [
        (term, [(tag, term.translations.get(tag)) for tag in languages])
        for term in member.project.terms.all()
        if any(wanted in text.casefold() for text in (term.text, *term.translations.values()))
    ]
    page = Paginator(terms, TERMS_A_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "suffixes": ",".join(SUFFIXES)}
    return render(request, "projects/glossary.html", heading(member) | context)


def edit(request: SignedInRequest, project_id: int, term_id: int) -> HttpResponse:
    member = access.member(request.user, project_id)
    member.require(Right.MANAGE)
    term = get_object_or_404(member.project.terms, pk=term_id)
    form = TermForm(request.POST or None, member.project, {**term.translations, "text": term.text})
    if form.is_valid():
        with refusals_in(form):
            glossary.edit_term(member, term_id, *form.entry())
            return redirect("glossary", project_id)
    return render(request, "projects/term.html", heading(member) | {"form": form})


@action
def remove(request: SignedInRequest, project_id: int, term_id: int) -> None:
    glossary.remove_term(access.member(request.user, project_id), term_id)


@action
def import_file(request: SignedInRequest, project_id: int) -> None:
    member = access.member(request.user, project_id)
    member.require(Right.MANAGE)
    file = GlossaryFileForm(request.POST, request.FILES).require_valid()["file"]
    imported = glossary.import_file(member, file.file, file.name)
    counts = _("Terms added: %(added)s. Changed: %(changed)s. Already there: %(unchanged)s.")
    messages.success(request, counts % imported._asdict())
    if imported.unused:
        unused = _("These columns or languages are not this project's, and were left out: %(names)s.")
        messages.info(request, unused % {"names": ", ".join(imported.unused)})


@require_GET
def export(request: SignedInRequest, project_id: int) -> HttpResponseBase:
    try:
        return glossary.download(access.member(request.user, project_id), request.GET.get("as", "csv"))
    except UserError as error:
        messages.error(request, str(error))
        return redirect("glossary", project_id)


@require_POST
def add_underlined(request: SignedInRequest, project_id: int) -> HttpResponse:
    """Add a term from an underline's card, and answer with one line for that card."""
    member = access.member(request.user, project_id)
    member.require(Right.MANAGE)
    try:
        typed = UnderlinedTermForm(request.POST).require_valid()
        term = glossary.set_term(member, typed["term"], {typed["language"]: typed["fixed"]})
    except UserError as error:
        return render(request, "projects/term_added.html", {"refusal": error})
    return render(request, "projects/term_added.html", {"term": term, "project": member.project}, status=201)
