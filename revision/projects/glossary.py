"""A project's glossary: terms that the engine must leave alone, or translate in one fixed way."""

import io
from collections.abc import Mapping, Sequence
from typing import IO, NamedTuple

from django.db import transaction
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from revision.accounts.models import User
from revision.checks import intake
from revision.checks.models import Check
from revision.engines.catalog import EngineChoice
from revision.projects import access
from revision.projects.configuration import require_language
from revision.projects.models import Document, Membership, Project, Right, Term
from translation.errors import UserError
from translation.formats.cells import visible
from translation.formats.glossaries import FORMATS, Entry, read_glossary, write_glossary

MAX_TERMS, MAX_FILE_BYTES = 5_000, 20_000_000


class Imported(NamedTuple):
    added: int
    changed: int
    unchanged: int
    unused: list[str]  # the file's columns or languages that the project does not have


@transaction.atomic
def set_term(member: Membership, text: str, translations: Mapping[str, str]) -> Term:
    """Add a term. If it is there already, it keeps its translations in the languages that are not given."""
    member.require(Right.MANAGE)
    entry = _entry(member.project, text, translations)
    _merge(member.project, [entry])
    return member.project.terms.get(text=entry.term)


@transaction.atomic
def edit_term(member: Membership, term_id: int, text: str, translations: Mapping[str, str]) -> Term:
    """Change a term. It loses its translation in any of the project's languages that is not given."""
    member.require(Right.MANAGE)
    project = _locked(member.project)
    term, entry = get_object_or_404(project.terms, pk=term_id), _entry(project, text, translations)
    _require_short(entry)
    if project.terms.filter(text=entry.term).exclude(pk=term.pk).exists():
        raise UserError(_("“%(term)s” is in the glossary already.") % {"term": entry.term})
    others = {tag: each for tag, each in term.translations.items() if tag not in project.languages}
    term.text, term.translations = entry.term, {**others, **entry.translations}
    term.save()
    return term


def remove_term(member: Membership, term_id: int) -> None:
    member.require(Right.MANAGE)
    member.project.terms.filter(pk=term_id).delete()


def import_file(member: Membership, file: IO[bytes], name: str) -> Imported:
    """Add the terms of a file as `set_term` does. Either all of them are added, or none."""
    member.require(Right.MANAGE)
    if file.seek(0, io.SEEK_END) > MAX_FILE_BYTES:
        raise UserError(
            _("%(name)s is larger than %(size)s MB. Split it.") % {"name": name, "size": MAX_FILE_BYTES // 10**6}
        )
    project = member.project
    found = read_glossary(file, name, project.source, project.languages)
    entries = _without_repeats(found.entries)
    added, changed = _merge(project, entries)
    return Imported(added, changed, len(entries) - added - changed, found.unused)


def download(member: Membership, kind: str) -> FileResponse:
    member.require(Right.WORK)
    if kind not in FORMATS:
        raise UserError(_("A glossary can be exported as CSV, xlsx or TBX."))
    project = member.project
    entries = [Entry(*row) for row in project.terms.values_list("text", "translations")]
    file = io.BytesIO(write_glossary(entries, kind, project.source, project.languages))
    return FileResponse(file, as_attachment=True, filename=f"glossary.{kind}", content_type="application/octet-stream")


def usable_by(user: User) -> list[Membership]:
    """List the projects whose glossaries a person may use on the Check page."""
    return [member for member in access.memberships(user).order_by("-pk") if Right.WORK in member.rights]


def projects_to_add_to(user: User, check: Check, chosen: int | None) -> list[Project]:
    """Offer the project that the sentence is in, or the one chosen on the page, or else each that has its languages."""
    if check.scope_id:
        chosen = Document.objects.filter(scope=check.scope_id).values_list("project", flat=True).first()
    projects = [each.project for each in usable_by(user) if Right.MANAGE in each.rights]
    owned = [each for each in projects if each.source == check.source and check.target in each.languages]
    own = [each for each in owned if each.pk == chosen]
    return own if own or check.scope_id else owned


def for_check(user: User, project_id: int, engine: EngineChoice, source: str, target: str) -> dict[str, str]:
    """Return each term of a project with its translation, for a message in its language or for a reply to one."""
    if (member := next((each for each in usable_by(user) if each.project_id == project_id), None)) is None:
        raise UserError(_("You cannot use that project's glossary. Choose another."))
    project = member.project
    if project.scope.keeps_text_here and engine.destinations:
        raise UserError(
            _("%(engine)s sends text to another server, which %(project)s forbids. Choose another engine.")
            % {"engine": engine.label, "project": project.name}
        )
    terms = project.terms.values_list("text", "translations")
    if source == project.source:
        return {text: translations.get(target, "") for text, translations in terms}
    if target == project.source:
        return {own.get(source, text): text if source in own else "" for text, own in terms}
    raise UserError(
        _("The glossary of %(project)s is for other languages. Choose another.") % {"project": project.name}
    )


def _entry(project: Project, text: str, translations: Mapping[str, str]) -> Entry:
    fixed = {tag: " ".join(each.split()) for tag, each in translations.items() if each.strip()}
    for language in fixed:
        require_language(project, language)
    return Entry(" ".join(text.split()), fixed)


def _without_repeats(entries: Sequence[Entry]) -> list[Entry]:
    joined: dict[str, Entry] = {}
    for entry in entries:
        first = joined.setdefault(entry.term, entry)
        if any(first.translations.get(tag, each) != each for tag, each in entry.translations.items()):
            raise UserError(
                _("“%(term)s” has different translations at %(first)s and %(second)s. Keep one of them.")
                % {"term": entry.term, "first": first.label, "second": entry.label}
            )
        joined[entry.term] = first._replace(translations={**first.translations, **entry.translations})
    return list(joined.values())


@transaction.atomic
def _merge(project: Project, entries: Sequence[Entry]) -> tuple[int, int]:
    """Save these entries, and count those that were added and those that were changed."""
    terms = {term.text: term for term in _locked(project).terms.all()}
    added, changed = [], []
    for entry in entries:
        _require_short(entry)
        if (term := terms.get(entry.term)) is None:
            added.append(Term(project=project, text=entry.term, translations=entry.translations))
        elif not entry.translations.items() <= term.translations.items():
            changed.append(Term(project=project, text=term.text, translations=term.translations | entry.translations))
    if len(terms) + len(added) > MAX_TERMS:
        raise UserError(_("A glossary can have up to %(count)s terms.") % {"count": f"{MAX_TERMS:,}"})
    Term.objects.bulk_create(
        [*added, *changed], update_conflicts=True, unique_fields=["project", "text"], update_fields=["translations"]
    )
    return len(added), len(changed)


def _require_short(entry: Entry) -> None:
    for text in (entry.term, *entry.translations.values()):
        if not 0 < len(text) <= intake.MAX_TERM or visible(text) != text:
            raise UserError(
                _("“%(start)s” cannot be in a glossary, which takes 1 to %(length)s characters of text.")
                % {"start": visible(text[:30]), "length": intake.MAX_TERM}
            )


def _locked(project: Project) -> Project:
    """Make anyone else who changes this glossary wait until the transaction ends."""
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)
    return project
