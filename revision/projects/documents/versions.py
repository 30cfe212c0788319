"""A document's versions: uploading a new one, seeing what it changes, and restoring an earlier one.

A version is a hidden `Document`. It is a preview until it is accepted. An earlier one keeps its file, and the
sentences that the next one did not have.
"""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath
from typing import IO, NamedTuple
from unicodedata import normalize

from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from revision.api import ConflictError
from revision.engines.models import Scope
from revision.jobs import files, lifecycle
from revision.projects.documents import contents, matching, uploads
from revision.projects.documents.recutting import Recutter
from revision.projects.models import (
    Comment,
    Correction,
    Document,
    Membership,
    Revision,
    Right,
    Sentence,
    Succession,
    Translation,
)
from translation.errors import UserError
from translation.formats.documents.base import Given
from translation.markup import chips
from translation.text.changes import Run, changes

# What a version has of its own, beside its file.
FILE_FIELDS = ("name", "column", "encoding", "quoting", "is_table", "characters")


class Earlier(NamedTuple):
    """What a changed sentence was before the version that changed it."""

    text: str
    changes: list[Run]
    corrections: list[Correction]


def upload(member: Membership, document: Document, file: IO[bytes], name: str, column: str = "") -> Document:
    """Keep a file as the preview of a new version, which waits for `accept`."""
    _require_ready(member, document)
    return propose(member, document, uploads.upload(member, file, name, column or document.column))


def paste(member: Membership, document: Document, text: str) -> Document:
    _require_ready(member, document)
    return propose(member, document, uploads.paste(member, text, PurePath(document.name).stem))


def propose(member: Membership, document: Document, preview: Document) -> Document:
    """Make the preview of an upload the preview of a new version of this document."""
    _require_ready(member, document)
    is_same = _plain_name(preview) == _plain_name(document)
    unimported = preview.row.filter(stage=Document.Stage.PREVIEW, project=document.project_id)
    if not unimported.update(version_of=document, name=document.name if is_same else preview.name):
        raise UserError(_("Only a file that has not been imported yet can become a new version."))
    preview.refresh_from_db()
    return preview


def namesake(preview: Document) -> Document | None:
    """Find the document that an upload has the name of, so that it can be offered as a new version."""
    if preview.stage != Document.Stage.PREVIEW or preview.version_of_id:
        return None
    name = _plain_name(preview)
    others = preview.project.documents.filter(stage=Document.Stage.READY, deleted_at=None)
    return next((each for each in others if _plain_name(each) == name), None)


def changes_of(member: Membership, preview: Document) -> list[matching.Change]:
    member.require(Right.REVISE)
    return compare(preview.version_of, preview) if preview.version_of else []


def counts(found: Iterable[matching.Change]) -> dict[str, int]:
    return dict.fromkeys(matching.KINDS, 0) | Counter(change.kind for change in found)


def notice_of(preview: Document, found: Iterable[matching.Change]) -> str:
    """Warn of the open comments that a new version would take off To do, if there are any."""
    gone = {change.known.id for change in found if change.known and change.kind == "gone"}
    waiting = Comment.objects.filter(sentence__document=preview.version_of_id, is_resolved=False)
    if not (count := sum(pk in gone for pk in waiting.values_list("sentence", flat=True))):
        return ""
    return ngettext(
        "%(count)s open comment or question is about a sentence that this version drops. It will leave To do, and a"
        " reader who asked will be told why.",
        "%(count)s open comments or questions are about sentences that this version drops. They will leave To do, and"
        " readers who asked will be told why.",
        count,
    ) % {"count": count}


@transaction.atomic
def accept(member: Membership, preview: Document) -> Document:
    """Import a preview, as a document or as a new version of one. Return the document whose job that is."""
    if (document := preview.version_of) is None:
        uploads.accept(member, preview)
        return preview
    _require_ready(member, document)
    document.refresh_from_db(from_queryset=Document.objects.select_for_update(no_key=True))
    others = document.versions.filter(stage=Document.Stage.IMPORTING).exclude(pk=preview.pk)
    if document.is_active and others.exists():
        raise ConflictError(_("Another version is being imported. Wait for it, and look at the changes again."))
    others.update(stage=Document.Stage.PREVIEW)  # one whose import was stopped
    if preview.row.filter(stage=Document.Stage.PREVIEW).update(stage=Document.Stage.IMPORTING):
        lifecycle.start(document, cursor=0)
    return document


def earlier_versions(member: Membership, document: Document) -> QuerySet[Document]:
    member.require(Right.WORK)
    return document.versions.filter(stage=Document.Stage.EARLIER).select_related("uploader")


def incoming(document: Document) -> Document | None:
    """Return the version that has been accepted, and has not yet taken the place of the current one."""
    return document.versions.filter(stage=Document.Stage.IMPORTING).first()


def restore(member: Membership, document: Document, number: int) -> None:
    """Bring back an earlier version as a new one, so that the history stays whole."""
    _require_ready(member, document)
    earlier = get_object_or_404(earlier_versions(member, document), version=number)
    with files.opened(earlier) as file, files.storing(file) as stored:
        accept(member, copy_of(earlier, version_of=document, file=stored, uploader=member.user))


def copy_of(document: Document, **changes: object) -> Document:
    own = {name: getattr(document, name) for name in FILE_FIELDS}
    scope = Scope.objects.create(parent=document.project.scope)
    return document.project.documents.create(scope=scope, **own, **changes)


def earlier_of(sentence: Sentence) -> Earlier | None:
    if (succession := Succession.objects.filter(sentence=sentence).select_related("earlier").first()) is None:
        return None
    earlier = succession.earlier
    corrections = earlier.corrections.filter(is_latest=True).exclude(text="").select_related("author")
    return Earlier(earlier.editable, changes(earlier.editable, sentence.editable), list(corrections))


def compare(document: Document, version: Document) -> list[matching.Change]:
    known, source = _known(document), document.project.source
    with contents.opened_file(version) as opened:
        found = list(contents.sentences(version, opened, Recutter(opened, known, source)))
    return matching.compare(found, known, source)


def _known(document: Document) -> list[matching.Known]:
    """List the document's sentences in order, and then those of its earlier versions, the latest first."""
    homes = Document.objects.filter(Q(pk=document.pk) | Q(version_of=document, stage=Document.Stage.EARLIER))
    ids, known = list(homes.order_by("-version").values_list("pk", flat=True)), {}
    for home in ids:
        rows = Sentence.objects.filter(document=home).order_by("position")
        for pk, position, text, tags, given, revision in rows.values_list(
            "pk", "position", "text", "tags", "given", "revision"
        ):
            order, codes = position if home == document.pk else None, [chips.Code(*tag) for tag in tags]
            own = {language: Given(*each) for language, each in given.items()}
            known[pk] = matching.Known(pk, order, text, codes, own, bool(revision))
    of_these = Q(sentence__document__in=ids)
    revisions = Revision.objects.filter(of_these).order_by("-number")
    for pk, text, tagged in revisions.values_list("sentence", "text", "tagged"):
        known[pk].wordings.append(tagged or text)
    for pk, *row in Translation.objects.filter(of_these).values_list("sentence", "language", "text", "origin"):
        known[pk].translations.append(matching.Translated(*row))
    corrections = Correction.objects.filter(of_these).exclude(text="")
    for pk, language, text, is_latest in corrections.values_list("sentence", "language", "text", "is_latest"):
        known[pk].translations.append(matching.Translated(language, text, "person" if is_latest else "replaced"))
    return list(known.values())


def _require_ready(member: Membership, document: Document) -> None:
    member.require(Right.REVISE)
    if document.stage != Document.Stage.READY or document.deleted_at:
        raise UserError(_("This document has not been imported yet."))


def _plain_name(document: Document) -> str:
    """Return its name without the languages that an export adds, or the number that a browser gives a second copy."""
    name, project = PurePath(normalize("NFKC", document.name).casefold()), document.project
    languages = "|".join(re.escape(tag.casefold()) for tag in [project.source, *project.languages])
    return re.sub(rf"(?:\.(?:{languages})| ?\(\d\d?\))+$", "", name.stem) + name.suffix
