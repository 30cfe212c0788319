"""A document in the format that it came in, with its revised source or its translations."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO

from django.http import FileResponse
from django.utils.translation import gettext as _

from revision.projects.configuration import require_language
from revision.projects.documents.contents import opened_file
from revision.projects.models import Document, Membership, Right, Sentence, Translation
from revision.projects.sentences.batches import in_batches
from revision.projects.sentences.renditions import prefetch_stretch, rendition
from translation.errors import UserError
from translation.formats.documents import Replacement, languages_written
from translation.formats.documents.base import Standing
from translation.text.spans import Span

STANDINGS: dict[str | None, Standing] = {"engine": "machine", "memory": "memory", "person": "corrected"}


def download(member: Membership, document: Document, language: str = "") -> FileResponse:
    """Export a document in its own format.

    With no language, a table or TMX has the source and every translation, and any other file has the source.
    """
    member.require(Right.WORK)
    project = member.project
    if document.stage != Document.Stage.READY:
        raise UserError(_("This document has not been imported yet."))
    if language not in ("", project.source):
        require_language(project, language)
    wanted = [language] if language else project.languages if document.is_table else []
    languages = languages_written(document.name, document.is_table, project.source, wanted)
    name = PurePath(document.name)
    filename = f"{name.stem}.{'.'.join(languages)}{name.suffix}"
    # Never a type that a browser would show.
    return FileResponse(
        _written(document, languages), as_attachment=True, filename=filename, content_type="application/octet-stream"
    )


def _written(document: Document, languages: Sequence[str]) -> IO[bytes]:
    out = TemporaryFile()  # noqa: SIM115 - the response closes it
    try:
        with opened_file(document) as opened:
            opened.write(out, languages, partial(_replacements, document, languages))
    except BaseException:
        out.close()
        raise
    out.seek(0)
    return out


def _replacements(document: Document, languages: Sequence[str]) -> Iterator[Replacement]:
    source = document.project.source
    for batch in in_batches(document.sentences.all()):
        if list(languages) != [source]:
            prefetch_stretch(batch)
        for sentence in batch:
            texts, standings = zip(*[_text(sentence, each, source) for each in languages], strict=True)
            yield Replacement(sentence.place, Span(sentence.start, sentence.end), texts, standings, sentence.codes)


def _text(sentence: Sentence, language: str, source: str) -> tuple[str | None, Standing | None]:
    """Return a sentence's text in one language, and its standing. The text is None where the file has it already."""
    if language == source:
        return sentence.editable if sentence.revision else None, None
    shown = rendition(sentence, language)
    details = {"number": sentence.position + 1, "language": language}
    if shown.text is None:
        raise UserError(
            _("Sentence %(number)s has no translation into “%(language)s” yet. Analyse the document first.") % details
        )
    if shown.is_outdated:
        raise UserError(
            _(
                "Sentence %(number)s was revised after its “%(language)s” translation was corrected."
                " Check that correction, and save it again."
            )
            % details
        )
    text = None if shown.origin == Translation.Origin.FILE else shown.editable
    return text, "approved" if sentence.state == Sentence.State.APPROVED else STANDINGS.get(shown.origin)
