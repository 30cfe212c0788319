"""A worker's side of adding a document. It writes in batches that nobody sees until the last is there.

The SQL is written here because `bulk_create` takes several times as long as reading the file.
"""

import json
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from revision.jobs import turns
from revision.projects import contents
from revision.projects.batches import batched, delete_in_batches
from revision.projects.models import Document, Revision, Sentence, Verdict

SENTENCES = f"""
    INSERT INTO {Sentence._meta.db_table} (
        project_id, document_id, revision, state, "rank", verdict,
        "position", place, "start", "end", starts_line, "text", tagged, tags, given
    ) VALUES (
        %s, %s, 0, '{Sentence.State.OPEN}', {Sentence.UNRANKED}, {Verdict.UNCHECKED},
        %s, %s, %s, %s, %s, %s, %s, %s, %s
    )
"""
FIRST_REVISIONS = f"""
    INSERT INTO {Revision._meta.db_table} (
        sentence_id, "number", "text", tagged, suggestion, scores, author_id, created_at
    ) SELECT id, 0, "text", tagged, '', '{{}}', %s, %s
    FROM {Sentence._meta.db_table} WHERE document_id = %s AND "position" >= %s ORDER BY "position"
"""


def import_sentences(document: Document) -> None:
    delete_in_batches(document.sentences.all())  # those of an attempt that was stopped
    owners = document.project_id, document.pk
    with contents.opened_file(document) as opened:
        for batch in batched(contents.sentences(document, opened)):
            rows: list[Any] = [
                (*owners, *columns, json.dumps(tags), json.dumps(given)) for *columns, tags, given in batch
            ]
            now = connection.ops.adapt_datetimefield_value(timezone.now())
            with transaction.atomic(), connection.cursor() as cursor:
                turns.record(document, sentence_count=batch[-1].position + 1)
                cursor.executemany(SENTENCES, rows)
                cursor.execute(FIRST_REVISIONS, [document.uploader_id, now, document.pk, batch[0].position])
