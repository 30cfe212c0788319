"""What an uploaded file holds, and storing its sentences."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from revision.checks import intake
from revision.jobs import files, turns
from revision.projects.models import Document, Revision, Sentence, Verdict
from revision.projects.sentences import typed_text
from revision.projects.sentences.batches import batched, delete_in_batches
from translation.formats import documents as formats
from translation.formats.documents.base import Given, Passage, TaggedSentence
from translation.formats.documents.sentences import sentences_in
from translation.formats.plain import TextForm
from translation.markup import chips
from translation.text.protected import Protector

# The SQL is written here because `bulk_create` takes several times as long as reading the file.
SENTENCES = f"""
    INSERT INTO {Sentence._meta.db_table} (
        project_id, document_id, revision, state, "rank", verdict,
        "position", place, "start", "end", starts_line, "text", tagged, is_formula, tags, given
    ) VALUES (
        %s, %s, 0, '{Sentence.State.OPEN}', {Sentence.UNRANKED}, {Verdict.UNCHECKED},
        %s, %s, %s, %s, %s, %s, %s, %s, %s, %s
    )
"""
FIRST_REVISIONS = f"""
    INSERT INTO {Revision._meta.db_table} (
        sentence_id, "number", "text", tagged, suggestion, scores, author_id, created_at
    ) SELECT id, 0, "text", tagged, '', '{{}}', %s, %s
    FROM {Sentence._meta.db_table} WHERE document_id = %s AND "position" >= %s ORDER BY "position"
"""

Recut = Callable[[Passage, list[TaggedSentence]], list[TaggedSentence]]


class Found(NamedTuple):
    """The columns of a `Sentence` that come from the file."""

    position: int
    place: int
    start: int
    end: int
    starts_line: bool
    text: str
    tagged: str
    is_formula: bool
    tags: list[chips.Code]
    given: dict[str, Given]


@contextmanager
def opened_file(document: Document) -> Iterator[formats.Document]:
    """Open a document's file as it was read at its upload, which is what its sentences' places refer to."""
    form = TextForm(document.project.source, document.encoding, document.quoting)
    with files.opened(document) as file:
        yield formats.open_document(file, document.name, form.language, document.column, form)


def measure(opened: formats.Document, source: str) -> int:
    """Count the characters of prose in a file, and refuse it unless it can be checked."""
    protector = Protector()
    characters, sample = 0, ""
    for passage in opened.passages():
        text = chips.plain(passage.text) if passage.codes else passage.text
        characters += len(text.strip())
        if not sample and intake.can_check(text, source, protector):
            sample = text[: intake.MAX_SENTENCE]
        if len(text) > intake.MAX_SENTENCE:
            for sentence in sentences_in(passage, protector, source, intake.MAX_SENTENCE):
                intake.require_short(sentence.plain, protector, passage.label)
    if not sample:
        raise intake.nothing_to_check(source, is_empty=not characters)
    return characters


def sentences(document: Document, opened: formats.Document, recut: Recut | None = None) -> Iterator[Found]:
    project, positions = document.project, count()
    protector = Protector(project.terms.values_list("text", flat=True))
    first_language = project.languages[0]
    for passage in opened.passages():
        previous_end = None
        # A file that names no target language is taken to have the project's first.
        given = {language or first_language: each for language, each in passage.given.items()}
        own = sentences_in(passage, protector, project.source, intake.MAX_SENTENCE)
        for span, typed, codes in recut(passage, own) if recut else own:
            start, end = passage.offset + span.start, passage.offset + span.end
            starts_line = previous_end is None or "\n" in passage.text[previous_end : span.start]
            wording = typed_text.wording(typed, codes)
            yield Found(
                next(positions), passage.place, start, end, starts_line, *wording, passage.is_formula, codes, given
            )
            previous_end = span.end


def import_sentences(document: Document) -> None:
    with opened_file(document) as opened:
        store(document, sentences(document, opened), document)


def store(document: Document, found: Iterable[Found], job: Document) -> None:
    """Store the sentences of a document or of a new version in batches, which nobody sees until the last is there."""
    delete_in_batches(document.sentences.all())  # those of an attempt that was stopped
    owners = document.project_id, document.pk
    for batch in batched(found):
        rows: list[Any] = [(*owners, *columns, json.dumps(tags), json.dumps(given)) for *columns, tags, given in batch]
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with transaction.atomic(), connection.cursor() as cursor:
            turns.record(job)
            document.row.update(sentence_count=batch[-1].position + 1)
            cursor.executemany(SENTENCES, rows)
            cursor.execute(FIRST_REVISIONS, [document.uploader_id, now, document.pk, batch[0].position])
