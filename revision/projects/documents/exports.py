"""A document in the format that it came in, with its revised source or its translations."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from django.db.models import Count, Q
from django.http import FileResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from revision.api import ConflictError
from revision.projects.configuration import current_digests, require_language
from revision.projects.documents.contents import opened_file
from revision.projects.models import Document, Membership, Right, Sentence, Translation
from revision.projects.sentences.batches import in_batches
from revision.projects.sentences.renditions import is_outdated, is_stale, is_untranslated, prefetch_stretch, rendition
from translation.errors import UserError
from translation.formats.documents import Replacement, languages_written
from translation.formats.documents.base import Standing
from translation.text.spans import Span

STANDINGS: dict[str | None, Standing] = {"engine": "machine", "memory": "memory", "person": "corrected"}
# What refuses an export, by the name of the queue's filter that lists it.
REFUSALS = {
    "untranslated": ngettext_lazy(
        "%(count)s sentence has no translation yet. Analyse the document first.",
        "%(count)s sentences have no translation yet. Analyse the document first.",
        "count",
    ),
    "outdated": ngettext_lazy(
        "%(count)s sentence was revised after its translation was corrected. Check that correction, and save it again.",
        "%(count)s sentences were revised after their translations were corrected."
        " Check each correction, and save it again.",
        "count",
    ),
}


class Readiness(NamedTuple):
    """What stands between a document and its export."""

    languages: Sequence[str]  # that the file would hold
    refusals: dict[str, str]  # why it cannot be exported, by the queue's filter
    stale: int  # sentences that nobody has approved, whose translation was made with earlier settings


def readiness(member: Membership, document: Document, language: str = "") -> Readiness:
    """Find what an export would lack.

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
    if not (digests := {tag: digest for tag, digest in current_digests(project).items() if tag in languages}):
        return Readiness(languages, {}, 0)
    counts = document.sentences.aggregate(
        untranslated=Count("pk", filter=is_untranslated(digests)),
        outdated=Count("pk", filter=is_outdated(digests)),
        stale=Count("pk", filter=is_stale(digests, in_use=True) & ~Q(state=Sentence.State.APPROVED)),
    )
    refusals = {show: wording % {"count": counts[show]} for show, wording in REFUSALS.items() if counts[show]}
    return Readiness(languages, refusals, counts["stale"])


def download(member: Membership, document: Document, language: str = "") -> FileResponse:
    """Export a document in its own format. A header counts the stale translations in it."""
    ready = readiness(member, document, language)
    if ready.refusals:
        raise UserError(" ".join(f"{reason} (show={show})" for show, reason in ready.refusals.items()))
    languages = ready.languages
    name = PurePath(document.name)
    filename = f"{name.stem}.{'.'.join(languages)}{name.suffix}"
    # Never a type that a browser would show.
    return FileResponse(
        _written(document, languages),
        as_attachment=True,
        filename=filename,
        content_type="application/octet-stream",
        headers={"Stale-Sentences": ready.stale},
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
    if shown.text is None or shown.is_outdated:
        raise ConflictError(_("Someone changed this document while it was being exported. Please try again."))
    text = None if shown.origin == Translation.Origin.FILE else shown.editable
    return text, "approved" if sentence.state == Sentence.State.APPROVED else STANDINGS.get(shown.origin)
