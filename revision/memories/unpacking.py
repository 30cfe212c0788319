"""A worker's side of an upload: taking the file out of the database, and importing it."""

from revision.jobs import files, turns
from revision.jobs.faults import FaultError
from revision.memories import importing
from revision.memories.models import Upload
from translation.errors import UserError
from translation.formats.tmx.reader import read_tmx


def import_upload(upload: Upload) -> bool:
    def progress(count: int) -> None:
        upload.read += count
        turns.record(upload, read=upload.read)

    def note(report: importing.ImportReport) -> None:
        counts = {"added": report.added, "replaced": report.replaced, "unchanged": report.unchanged}
        turns.record(upload, is_imported=True, languages=sorted(report.languages), **counts)
        files.erase(upload)

    if upload.is_imported:
        return True
    upload.read = 0
    with importing.turn_to_import(upload.memory.name), files.opened(upload) as file:
        progress(0)  # it may have been discarded meanwhile
        try:
            importing.import_units(upload.memory, *read_tmx(file, upload.name), progress, note)
        except UserError as error:
            turns.record(upload)
            files.erase(upload)
            raise FaultError(Upload.REFUSED, str(error)) from error
    return True
