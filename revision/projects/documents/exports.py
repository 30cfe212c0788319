"""A document in the format that it came in, with its revised source or its translations."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from django.db.models import Count, Q
from django.http import FileResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext_lazy

from revision.api import ConflictError
from revision.checks.setup import Setup
from revision.projects.configuration import current_digests, digests, require_language, setups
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
OVERRULED = ngettext_lazy(
    "%(count)s sentence has a translation that the glossary or a memory has since overruled."
    " Analyse the document to renew it, or add stale=keep to export it as it is.",
    "%(count)s sentences have translations that the glossary or a memory has since overruled."
    " Analyse the document to renew them, or add stale=keep to export them as they are.",
    "count",
)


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
    if not (current := {tag: digest for tag, digest in current_digests(project).items() if tag in languages}):
        return Readiness(languages, {}, 0)
    counts = document.sentences.aggregate(
        untranslated=Count("pk", filter=is_untranslated(current)),
        outdated=Count("pk", filter=is_outdated(current)),
        stale=Count("pk", filter=_ships_stale(current)),
    )
    refusals = {show: wording % {"count": counts[show]} for show, wording in REFUSALS.items() if counts[show]}
    return Readiness(languages, refusals, counts["stale"])


def download(member: Membership, document: Document, language: str = "", *, keep_stale: bool = False) -> FileResponse:
    """Export a document in its own format. A header counts the stale translations in it.

    Most of those are as good as they were, as after an upgrade. Any that the team has overruled needs `keep_stale`.
    """
    ready = readiness(member, document, language)
    if ready.refusals:
        raise UserError(" ".join(f"{reason} (show={show})" for show, reason in ready.refusals.items()))
    languages = ready.languages
    if ready.stale and not keep_stale and (count := _count_overruled(document, languages)):
        raise ConflictError(OVERRULED % {"count": count})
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


def _count_overruled(document: Document, languages: Sequence[str]) -> int:
    """Count the sentences whose stale translation goes against the glossary, or was withdrawn from its memory."""
    overruled: set[int] = set()
    wanted = {language: setup for language, setup in setups(document.project).items() if language in languages}
    for language, digest in digests(wanted).items():
        stale = document.sentences.filter(_ships_stale({language: digest}))
        rows = Translation.objects.filter(sentence__in=stale, language=language)
        overruled.update(rows.filter(origin=Translation.Origin.MEMORY, setup="").values_list("sentence", flat=True))
        if (setup := wanted[language]).glossary:
            texts = rows.filter(origin=Translation.Origin.ENGINE).values_list("sentence", "sentence__text", "text")
            overruled.update(pk for pk, source, text in texts.iterator() if _lacks_term(setup, source, text))
    return len(overruled)


def _lacks_term(setup: Setup, source: str, translation: str) -> bool:
    protected = (span.of(source) for span in setup.protector.find(source))
    kept = (term for term in protected if setup.glossary.get(term) == "")
    wanted = [*kept, *setup.protector.glossary_of(source, setup.target).values()]
    return any(term.casefold() not in translation.casefold() for term in wanted)


def _ships_stale(current: Mapping[str, str]) -> Q:
    return is_stale(current, in_use=True) & ~Q(state=Sentence.State.APPROVED)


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
