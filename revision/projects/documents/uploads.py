"""Adding a document: the upload, its preview, and the word to import it."""

import io
from itertools import islice
from typing import IO, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from revision.checks.models import Check
from revision.engines.models import Scope
from revision.jobs import files, lifecycle
from revision.projects.documents import contents
from revision.projects.models import Document, Membership, Right
from translation.errors import UserError
from translation.formats import documents as formats
from translation.formats.plain import encoding_name
from translation.memory.languages import compatible, listed

MAX_FILE_BYTES = 50_000_000
PREVIEWED = 15
TITLE_CHARACTERS = 30
NOTICES = {
    "tracked changes": gettext_lazy(
        "This file has tracked changes, which are read as if they had been accepted. They will be accepted in its"
        " translations, and in any paragraph that you revise."
    ),
    "too many tags": gettext_lazy(
        "This file has a segment with more than 500 tags. Such a segment is not checked or translated, and stays in"
        " the export as it is."
    ),
    "unclosed code": gettext_lazy(
        "A block of code in this file is never closed, so everything after its start is read as code, and is neither"
        " checked nor translated."
    ),
}


class Preview(NamedTuple):
    sentences: list[str]  # its first
    notice: str  # what to know before importing it
    encoding: str = ""  # by the name that people know, if it is a text file


def upload(member: Membership, file: IO[bytes], name: str, column: str = "") -> Document:
    """Keep a file as a preview, which waits for `accept`. The whole file is read before anything is kept."""
    member.require(Right.REVISE)
    if file.seek(0, io.SEEK_END) > MAX_FILE_BYTES:
        raise UserError(
            _("%(name)s is larger than %(size)s MB. Split it.") % {"name": name, "size": MAX_FILE_BYTES // 10**6}
        )
    project = member.project
    opened = formats.open_document(file, name, project.source, column)
    characters, form = contents.measure(opened, project.source), formats.form_of(opened)
    with files.storing(file) as stored:
        return project.documents.create(
            scope=Scope.objects.create(parent=project.scope),
            file=stored,
            name=name,
            column=column,
            encoding=form.encoding,
            quoting=form.quoting,
            is_table=opened.is_table,
            characters=characters,
            uploader=member.user,
        )


def paste(member: Membership, text: str, title: str = "") -> Document:
    title = title.strip() or next(iter(text.strip().splitlines()), "")[:TITLE_CHARACTERS]
    name = "".join(character if character.isprintable() and character not in "/\\" else " " for character in title)
    # The mark leaves no doubt about the encoding, however short the text.
    return upload(member, io.BytesIO(text.encode("utf_8_sig")), f"{name.strip() or timezone.localdate()}.txt")


def save_check(member: Membership, check: Check) -> Document:
    document = paste(member, check.text)
    accept(member, document)
    return document


def preview(member: Membership, document: Document) -> Preview:
    member.require(Right.REVISE)
    with contents.opened_file(document) as opened:
        first = list(islice(contents.sentences(document, opened), PREVIEWED))
        notices = [str(NOTICES[notice]) for notice in formats.notices_of(opened)]
        held = formats.targets_of(opened)
    others = [tag for tag in held if not any(compatible(tag, each) for each in document.project.languages)]
    notice = _(
        "This file is for translation into %(held)s, which this project does not use. An XLIFF file holds one"
        " target language, so you will be able to export its revised source, but not the project's translations."
    )
    notices += [notice % {"held": listed(others)}] if others else []
    return Preview([each.tagged or each.text for each in first], " ".join(notices), encoding_name(document.encoding))


@transaction.atomic
def accept(member: Membership, document: Document) -> None:
    member.require(Right.REVISE)
    if document.row.filter(stage=Document.Stage.PREVIEW).update(stage=Document.Stage.IMPORTING):
        lifecycle.start(document)
    document.refresh_from_db()
