"""Importing TMX, all or nothing. Rows are written unseen in short transactions, then published by one write."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import IO
from zlib import crc32

import numpy as np
from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext, override
from filelock import BaseFileLock, FileLock

from revision.accounts.models import User
from revision.jobs import files, turns
from revision.jobs.faults import FaultError
from revision.memories import catalog, changes, conflicts, former_versions, indexes, stored
from revision.memories.conflicts import Conflict
from revision.memories.models import Change, FormerVersion, Memory, StoredUnit, Upload
from translation.errors import UserError
from translation.formats.tmx.model import Header, Unit
from translation.formats.tmx.reader import read_tmx
from translation.memory.languages import listed, normalise, pairs, primary, share_a_pair

INHERITED = ("srclang", "segtype", "datatype")  # what a header says on behalf of its units

# `bulk_create` would take several times as long as all the rest of an import.
INSERT = (
    f"INSERT INTO {StoredUnit._meta.db_table} (change_id, {', '.join(stored.UnitRow._fields)}) VALUES (%s, %s, %s, %s)"
)


@dataclass
class ImportReport:
    """What an import did. Each unit of the file is counted once."""

    memory: Memory
    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    skipped: int = 0
    conflicts: list[Conflict] = field(default_factory=list)  # the first of those that were skipped
    languages: set[str] = field(default_factory=set)
    held: Collection[str] = ()  # the memory's languages beforehand
    change: Change | None = None

    @property
    def read(self) -> int:
        return self.added + self.replaced + self.unchanged + self.skipped

    @property
    def mismatch(self) -> str:
        """Say how the file's languages differ from the memory's, if the two have no pair in common."""
        if not self.languages or share_a_pair(self.held, self.languages):
            return ""
        details = {"found": listed(self.languages), "held": listed(self.held)}
        return gettext("The file has %(found)s, and the memory has %(held)s.") % details

    @property
    def is_unrelated(self) -> bool:
        """Tell whether the file has none of the memory's languages, and so cannot be adding a language to them."""
        return bool(self.mismatch) and not {*map(primary, self.held)} & {*map(primary, self.languages)}


def import_tmx(
    stream: IO[bytes],
    file_name: str,
    memory_name: str,
    *,
    owner: User | None = None,
    languages: tuple[str, str] | None = None,
    overwrite: bool = False,
    any_languages: bool = False,
    progress: Callable[[int], object] = lambda count: None,
) -> ImportReport:
    """Import a TMX file, and make the memory if need be.

    With `languages`, a file that has no unit in both is refused. Without them or `any_languages`, so is a file that has
    none of the memory's languages. With `overwrite`, its units win over newer work.
    """

    def refuse_unrelated(report: ImportReport) -> None:
        if report.is_unrelated and not (languages or any_languages):
            raise UserError(
                f"Nothing was imported, since {file_name} and {name} have no language in common. {report.mismatch}"
                " If it belongs there, add --any-languages."
            )

    name = catalog.clean_name(memory_name)
    header, units = read_tmx(stream, file_name)
    if languages:
        units = _requiring(languages, units, file_name)
    with turn_to_import(name):
        memory, _ = Memory.objects.kept().get_or_create(name=name, owner=owner, defaults={"is_visible": False})
        return import_units(memory, header, units, progress, refuse_unrelated, overwrite=overwrite)


def import_units(
    memory: Memory,
    header: Header,
    units: Iterable[Unit],
    progress: Callable[[int], object],
    on_publishing: Callable[[ImportReport], object] = lambda report: None,
    *,
    overwrite: bool = False,
) -> ImportReport:
    """Import units, all or none. Call it within `turn_to_import`, and outside any transaction.

    `progress` is given the number of units in each batch. `on_publishing` runs in the transaction that shows them all.
    Either may raise to cancel.
    """
    changes.abandon_imports(memory)
    memory.refresh_from_db()
    job = _Import(memory, header, overwrite)
    try:
        rows = job.rows(units)
        while batch := list(islice(rows, changes.ROWS_AT_ONCE)):
            job.stage(batch)
            progress(len(batch))
        job.publish(on_publishing)
    except BaseException:
        job.discard()
        raise
    indexes.blocks_of(job.report.memory, merge_freely=True)
    return job.report


def turn_to_import(memory_name: str) -> BaseFileLock:
    """Lock a memory for one import.

    The lock dies with its process, so its next holder can clear away an unfinished import without waiting for a
    time-out.
    """
    folder = settings.ORIKAESHI_HOME / "memories"
    folder.mkdir(exist_ok=True)
    return FileLock(folder / f"import-{crc32(memory_name.encode()):08x}.lock")


def import_upload(upload: Upload) -> bool:
    def progress(count: int) -> None:
        upload.read += count
        turns.record(upload, read=upload.read)

    def note(report: ImportReport) -> None:
        if report.mismatch and not upload.any_languages:
            raise FaultError(Upload.UNCONFIRMED, report.mismatch)
        names = ("added", "replaced", "unchanged", "skipped", "conflicts", "change")
        counts = {name: getattr(report, name) for name in names}
        turns.record(upload, is_imported=True, languages=sorted(report.languages), **counts)
        files.erase(upload)

    if upload.is_imported:
        return True
    upload.read = 0
    with turn_to_import(upload.memory.name), files.opened(upload) as file, override(upload.reader_language):
        progress(0)  # it may have been discarded meanwhile
        try:
            import_units(upload.memory, *read_tmx(file, upload.name), progress, note, overwrite=upload.overwrite)
        except UserError as error:
            turns.record(upload)
            files.erase(upload)
            raise FaultError(Upload.REFUSED, str(error)) from error
    return True


def _requiring(languages: tuple[str, str], units: Iterable[Unit], file_name: str) -> Iterator[Unit]:
    seen: set[str] = set()
    has_pair = False
    for unit in units:
        if not has_pair:
            has_pair = any(pairs(unit, *languages))
            seen.update(normalise(variant.language) for variant in unit.variants)
        yield unit
    if not has_pair:
        raise UserError(f"{file_name} has no unit in both {' and '.join(languages)}. It has {listed(seen)}.")


class _Import:
    def __init__(self, memory: Memory, file_header: Header, overwrite: bool) -> None:
        self.memory, self.overwrite = memory, overwrite
        self.started_after = latest.number if (latest := changes.latest(memory)) else 0
        self.file_header = file_header
        self.is_first = not memory.header
        self.header = file_header if self.is_first else stored.header_of(memory)
        self.change = memory.changes.create()
        self.report = ImportReport(memory, held=catalog.summarise(memory).languages, change=self.change)
        # A file may hold several versions of a unit, so one is outdated only if the whole file does not repeat it.
        self.outdated, self.repeated = array("q"), array("q")
        self.inherited = {
            name: file_header.attributes[name]
            for name in INHERITED
            if normalise(file_header.attributes[name]) != normalise(self.header.attributes[name])
        }

    def rows(self, units: Iterable[Unit]) -> Iterator[stored.UnitRow]:
        for unit in units:
            if self.inherited:
                unit = unit._replace(attributes=self.inherited | unit.attributes)
            yield stored.to_row(unit, self.memory, self.header)

    def stage(self, rows: list[stored.UnitRow]) -> None:
        self.report.languages.update(*(tags.split() for tags in {row.languages for row in rows}))
        held, identities = defaultdict(list), set() if self.is_first else {row.identity for row in rows}
        found = StoredUnit.objects.live().filter(identity__in=identities)
        for identity, unit_id, languages, content in found.values_list("identity", "pk", "languages", "content"):
            held[identity].append(conflicts.Held(unit_id, languages, content))
        former = former_versions.by_identity(self.memory, identities)
        new = [
            (self.change.pk, *row)
            for row in rows
            if self._is_wanted(row, held.get(row.identity, ()), former.get(row.identity, ()))
        ]
        with self._writing(), connection.cursor() as cursor:
            cursor.executemany(INSERT, new)

    def _is_wanted(self, row: stored.UnitRow, held: Sequence[conflicts.Held], former: Sequence[FormerVersion]) -> bool:
        if not (held or former):
            self.report.added += 1
            return True
        outcome = conflicts.outcome_of(row, held, former, self.memory, overwrite=self.overwrite)
        if outcome.conflict:
            self.report.skipped += 1
            if len(self.report.conflicts) < conflicts.MOST_LISTED:
                self.report.conflicts.append(outcome.conflict)
        elif outcome.repeats:
            self.repeated.extend(outcome.repeats)
            self.report.unchanged += 1
        elif outcome.replaces:
            self.outdated.extend(outcome.replaces)
            self.report.replaced += 1
        else:
            self.report.added += 1
        return not (outcome.conflict or outcome.repeats)

    def publish(self, on_publishing: Callable[[ImportReport], object]) -> None:
        outdated = np.setdiff1d(self.outdated, self.repeated)
        for start in range(0, len(outdated), changes.ROWS_AT_ONCE):
            with self._writing():
                unit_ids = outdated[start : start + changes.ROWS_AT_ONCE].tolist()
                unedited = StoredUnit.objects.filter(pk__in=unit_ids, change__number__lte=self.started_after)
                unedited.update(replaced_by=self.change)
        with self._writing() as memory:
            header = self.file_header if self.is_first else _merged(stored.header_of(memory), self.file_header)
            stored.save_header(memory, header)
            memory.is_visible = True
            memory.save(update_fields=["is_visible"])
            self.change.imported_at = timezone.now() if self.report.added or self.report.replaced else None
            changes.publish(self.change)
            on_publishing(self.report)
        self.report.memory = memory

    def discard(self) -> None:
        for change in Change.objects.filter(pk=self.change.pk, number=None):
            changes.discard(change)
        Memory.objects.filter(pk=self.memory.pk, is_visible=False, is_deleted=False, changes=None).delete()

    @contextmanager
    def _writing(self) -> Iterator[Memory]:
        with transaction.atomic():
            memory = changes.lock(self.memory)
            if not Change.objects.filter(pk=self.change.pk, is_abandoned=False).exists():
                raise UserError(
                    gettext("Nothing was imported: %(memory)s was deleted, or another import took over.")
                    % {"memory": self.memory.name}
                )
            yield memory


def _merged(header: Header, later: Header) -> Header:
    notes = [*header.notes, *(note for note in later.notes if note not in header.notes)]
    encodings = [*header.encodings, *(encoding for encoding in later.encodings if encoding not in header.encodings)]
    return Header(header.attributes, notes, encodings)
