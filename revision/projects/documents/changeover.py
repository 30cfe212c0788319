"""A worker's side of a new version: putting it in the place of the current one.

A sentence that is the same keeps its row, and so everything that people have done to it. It is only given a new place.
"""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from revision.jobs import turns
from revision.projects.documents import contents, versions
from revision.projects.documents.contents import Found
from revision.projects.documents.matching import Change, Known, squeezed
from revision.projects.models import Correction, Document, Revision, Sentence, Succession, Translation
from revision.projects.questions import comments
from revision.projects.sentences.batches import batched
from translation.formats.documents.base import Given
from translation.markup import chips

# Whatever the file says of a sentence, but for its wording, which may have been revised.
MOVED = [name for name in Found._fields if name not in ("text", "tagged")]
MOVE = f"""
    UPDATE {Sentence._meta.db_table} SET document_id = %s, {", ".join(map('"{}" = %s'.format, MOVED))} WHERE id = %s
"""


def change_over(document: Document, version: Document) -> None:
    """Store the version's new sentences out of sight, and then show it in one transaction."""
    changes = versions.compare(document, version)
    contents.store(version, [each.found for each in changes if each.found and not each.wording], document)
    kept = [(each.found, each.known, each.wording) for each in changes if each.found and each.known and each.wording]
    moves = [(document.pk, *_columns(found, known), known.id) for found, known, _ in kept]
    with transaction.atomic():
        turns.record(document)
        _retire(document, version, sum(each.found is not None for each in changes))
        with connection.cursor() as cursor:
            cursor.executemany(MOVE, moves)
        for found, known, wording in kept:
            _renumber(known, dict(zip(chips.chips_in(wording), chips.chips_in(found.tagged), strict=False)))
            _drop_old_file_translations(found, known)
        successors = _note_successions(version, changes)
        version.sentences.update(document=document)
        comments.follow_version(document, successors)
        version.scope.delete()
    document.refresh_from_db()


def _retire(document: Document, version: Document, sentence_count: int) -> None:
    """Move the current file and every sentence to an earlier version, and give the document the new file."""
    earlier = versions.copy_of(
        document,
        version_of=document,
        version=document.version,
        stage=Document.Stage.EARLIER,
        sentence_count=document.sentence_count,
        uploader=version.uploader,
    )
    version.row.update(file=None)
    own = {name: getattr(version, name) for name in versions.FILE_FIELDS}
    document.row.update(file=version.file_id, version=document.version + 1, sentence_count=sentence_count, **own)
    earlier.row.update(file=document.file_id, created_at=timezone.now())
    document.sentences.update(document=earlier)


def _columns(found: Found, known: Known) -> list[Any]:
    values = found._asdict() | {"tags": json.dumps(found.tags), "given": json.dumps(_given(found, known))}
    return [values[name] for name in MOVED]


def _given(found: Found, known: Known) -> dict[str, Given]:
    """Return the file's translations. One that our own export took from the engine is not a person's."""
    engines = {squeezed(each.text) for each in known.translations if each.origin == Translation.Origin.ENGINE}
    return {
        language: each._replace(is_machine=True) if squeezed(chips.plain(each.text)) in engines else each
        for language, each in found.given.items()
    }


def _renumber(known: Known, numbers: Mapping[str, str]) -> None:
    """Give the chips in a sentence's history and translations the numbers that they have in the new file."""
    if all(old == new for old, new in numbers.items()):
        return
    others = [model.objects.filter(sentence=known.id) for model in (Revision, Translation, Correction)]
    for rows in (Sentence.objects.filter(pk=known.id), *others):
        for pk, tagged in list(rows.values_list("pk", "tagged")):
            rows.filter(pk=pk).update(tagged=re.sub(chips.CHIP, lambda chip: numbers.get(chip[0], chip[0]), tagged))


def _drop_old_file_translations(found: Found, known: Known) -> None:
    """Forget a translation that came with the old file and is not in the new. A correction has taken its place."""
    now = {squeezed(chips.plain(each.text)) for each in found.given.values()}
    for each in known.translations:
        if each.origin == Translation.Origin.FILE and found.given != known.given and squeezed(each.text) not in now:
            Translation.objects.filter(sentence=known.id, language=each.language).delete()


def _note_successions(version: Document, changes: Sequence[Change]) -> dict[int, int]:
    """Tie each changed sentence to the one that it replaces, and give it to whoever had that one.

    Return the id of each replaced sentence's successor.
    """
    all_successors: dict[int, int] = {}
    changed = {each.found.position: each.known.id for each in changes if each.found and each.known and not each.wording}
    for positions in batched(changed):
        ids = dict(version.sentences.filter(position__in=positions).values_list("position", "pk"))
        successors = {changed[position]: ids[position] for position in positions}
        Succession.objects.bulk_create(Succession(sentence_id=new, earlier_id=old) for old, new in successors.items())
        assigned = Sentence.objects.filter(pk__in=successors, assignee__isnull=False)
        for old, assignee in assigned.values_list("pk", "assignee"):
            Sentence.objects.filter(pk=successors[old]).update(assignee=assignee)
        all_successors |= successors
    return all_successors
