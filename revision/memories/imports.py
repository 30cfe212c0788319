"""Importing TMX, all or nothing. Rows are written unseen in short transactions, then published by one write."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import IO
from zlib import crc32

import numpy as np
from django.conf import settings
from django.db import connection, transaction
from django.utils.translation import gettext, override
from filelock import BaseFileLock, FileLock

from revision.accounts.models import User
from revision.jobs import files, turns
from revision.jobs.faults import FaultError
from revision.memories import catalog, changes, indexes, stored
from revision.memories.models import Change, Memory, StoredUnit, Upload
from translation.errors import UserError
from translation.formats.tmx.model import Header, Unit
from translation.formats.tmx.reader import read_tmx
from translation.memory.languages import listed, normalise, pairs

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
    languages: set[str] = field(default_factory=set)

    @property
    def read(self) -> int:
        return self.added + self.replaced + self.unchanged


def import_tmx(
    stream: IO[bytes],
    file_name: str,
    memory_name: str,
    *,
    owner: User | None = None,
    languages: tuple[str, str] | None = None,
    progress: Callable[[int], object] = lambda count: None,
) -> ImportReport:
    """Import a TMX file, and make the memory if need be.

    With `languages`, a file that has no unit in both is refused.
    """
    name = catalog.clean_name(memory_name)
    header, units = read_tmx(stream, file_name)
    if languages:
        units = _requiring(languages, units, file_name)
    with turn_to_import(name):
        memory, _ = Memory.objects.kept().get_or_create(name=name, owner=owner, defaults={"is_visible": False})
        return import_units(memory, header, units, progress)


def import_units(
    memory: Memory,
    header: Header,
    units: Iterable[Unit],
    progress: Callable[[int], object],
    on_publishing: Callable[[ImportReport], object] = lambda report: None,
) -> ImportReport:
    """Import units, all or none. Call it within `turn_to_import`, and outside any transaction.

    `progress` is given the number of units in each batch. `on_publishing` runs in the transaction that shows them all.
    Either may raise to cancel.
    """
    changes.abandon_imports(memory)
    memory.refresh_from_db()
    job = _Import(memory, header)
    try:
        rows = job.rows(units)
        while batch := list(islice(rows, changes.ROWS_AT_ONCE)):
            job.stage(batch)
            progress(len(batch))
        job.publish(on_publishing)
    except BaseException:
        job.discard()
        raise
    changes.delete_units(job.change.replaced.all())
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
        counts = {"added": report.added, "replaced": report.replaced, "unchanged": report.unchanged}
        turns.record(upload, is_imported=True, languages=sorted(report.languages), **counts)
        files.erase(upload)

    if upload.is_imported:
        return True
    upload.read = 0
    with turn_to_import(upload.memory.name), files.opened(upload) as file, override(upload.reader_language):
        progress(0)  # it may have been discarded meanwhile
        try:
            import_units(upload.memory, *read_tmx(file, upload.name), progress, note)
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
    def __init__(self, memory: Memory, file_header: Header) -> None:
        self.memory = memory
        self.file_header = file_header
        self.is_first = not memory.header
        self.header = file_header if self.is_first else stored.header_of(memory)
        self.change = memory.changes.create()
        self.report = ImportReport(memory)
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
        earlier = defaultdict(list)
        if not self.is_first:
            found = StoredUnit.objects.live().filter(identity__in={row.identity for row in rows})
            for identity, unit_id, content in found.values_list("identity", "pk", "content"):
                earlier[identity].append((unit_id, content))
        new = [(self.change.pk, *row) for row in rows if self._is_new(row, earlier.get(row.identity))]
        with self._writing(), connection.cursor() as cursor:
            cursor.executemany(INSERT, new)

    def _is_new(self, row: stored.UnitRow, versions: list[tuple[int, str]] | None) -> bool:
        if not versions:
            self.report.added += 1
            return True
        same = [unit_id for unit_id, content in versions if content == row.content]
        outdated = []
        if not same:
            unit = stored.to_unit(row.content)
            units = {unit_id: stored.to_unit(content) for unit_id, content in versions}
            same = [unit_id for unit_id, old in units.items() if old == unit]  # attributes may come in any order
            outdated = [unit_id for unit_id, old in units.items() if self._supersedes(unit, old)]
        if same:
            self.repeated.extend(same)
            self.report.unchanged += 1
        elif outdated:
            self.outdated.extend(outdated)
            self.report.replaced += 1
        else:
            self.report.added += 1
        return not same

    def _supersedes(self, new: Unit, old: Unit) -> bool:
        """Tell whether a unit replaces an old one.

        Exports of one text into French and into German share `tuid`s and sources, and both are wanted.
        """
        old_targets = self._targets(old)
        return not old_targets or bool(old_targets & self._targets(new))

    def _targets(self, unit: Unit) -> set[str]:
        source = stored.source_of(unit, self.header)
        return {normalise(variant.language) for variant in unit.variants if variant is not source}

    def publish(self, on_publishing: Callable[[ImportReport], object]) -> None:
        outdated = np.setdiff1d(self.outdated, self.repeated)
        for start in range(0, len(outdated), changes.ROWS_AT_ONCE):
            with self._writing():
                unit_ids = outdated[start : start + changes.ROWS_AT_ONCE].tolist()
                StoredUnit.objects.filter(pk__in=unit_ids).update(replaced_by=self.change)
        with self._writing() as memory:
            header = self.file_header if self.is_first else _merged(stored.header_of(memory), self.file_header)
            stored.save_header(memory, header)
            memory.is_visible = True
            memory.save(update_fields=["is_visible"])
            changes.publish(self.change)
            on_publishing(self.report)
        self.report.memory = memory

    def discard(self) -> None:
        for change in Change.objects.filter(pk=self.change.pk, number=None):
            changes.discard(change)
        Memory.objects.filter(pk=self.memory.pk, is_visible=False, changes=None).delete()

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
