"""TMX files that come by a page or the API. They wait in the database for a worker to import them."""

import io
from typing import IO

from django.db import transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from revision.api import ConflictError
from revision.jobs import files, lifecycle
from revision.jobs.faults import Problem
from revision.memories import catalog, changes, undoable_imports
from revision.memories.models import Memory, Upload
from translation.errors import UserError
from translation.formats.tmx.reader import read_tmx

MAX_UPLOAD_BYTES = 200_000_000


class Refusal(Problem):
    @property
    def message(self) -> str:
        return _("Nothing was imported.")


class Question(Problem):
    @property
    def message(self) -> str:
        return _("Does this file belong in this memory? Nothing has been imported yet.")


def submit(
    memory: Memory, file: IO[bytes], name: str, *, overwrite: bool = False, any_languages: bool = False
) -> Upload:
    if file.seek(0, io.SEEK_END) > MAX_UPLOAD_BYTES:
        raise UserError(
            _("%(name)s is larger than %(size)s MB. Split it, or ask an administrator to import it by command.")
            % {"name": name, "size": MAX_UPLOAD_BYTES // 10**6}
        )
    file.seek(0)
    read_tmx(file, name)  # so that a file of another kind is refused at once
    with files.storing(file) as stored:
        _require_idle(memory)
        options = {"overwrite": overwrite, "any_languages": any_languages, "reader_language": get_language()}
        lifecycle.start(upload := memory.uploads.create(name=name, file=stored, **options))
    return upload


def problem_of(upload: Upload) -> Problem | None:
    problem = lifecycle.problem_of(upload)
    if upload.is_imported:  # only its indexing can have been stopped, and the first search does that
        upload.state = upload.state if upload.is_active else Upload.State.DONE
        return None
    kinds = {Upload.REFUSED: Refusal, Upload.UNCONFIRMED: Question}
    return kinds.get(problem.code, Problem)(problem.code, problem.detail) if problem else None


@transaction.atomic
def retry(upload: Upload) -> None:
    """Start a stopped import again. If it stopped to ask about its languages, this is the answer yes."""
    if not upload.file_id:
        raise UserError(_("This import is over. Upload the file again."))
    _require_idle(upload.memory, but=upload.pk)
    upload.row.filter(fault=Upload.UNCONFIRMED).update(any_languages=True)
    lifecycle.resume(upload)


@transaction.atomic
def undo(upload: Upload) -> None:
    _require_idle(upload.memory)
    undoable_imports.undo(upload.memory, upload.change)
    catalog.erase_in_background()


def discard(upload: Upload) -> None:
    """Stop an import that is under way, which leaves the memory as it was, and forget the file."""
    if not upload.row.filter(is_imported=False).delete()[0]:
        raise ConflictError(_("This file has already been imported."))


def _require_idle(memory: Memory, but: int | None = None) -> None:
    running = changes.lock(memory).uploads.filter(state__in=Upload.ACTIVE, is_imported=False)
    if any(upload.pk != but for upload in running):
        raise ConflictError(_("Another file is being imported into this memory. Wait for it, or stop it."))
