"""Importing and exporting TMX."""

from django.conf import settings
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET

from revision.accounts.requests import SignedInRequest
from revision.actions import action, refusals_in
from revision.memories import undoable_imports, units, uploads
from revision.memories.access import Level, Viewer
from revision.memories.models import Upload
from revision.memories.pages.common import opened
from revision.memories.pages.forms import FileForm

UPLOADS_SHOWN = 20


def imports(request: SignedInRequest, memory_id: int) -> HttpResponse:
    memory, context = opened(request, memory_id, Level.MANAGE)
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    if form.is_valid():
        with refusals_in(form):
            file = form.cleaned_data["file"]
            uploads.submit(memory, file.file, file.name, overwrite=form.cleaned_data["overwrite"])
            return redirect("memories:imports", memory_id)
    recent = [(upload, uploads.problem_of(upload)) for upload in memory.uploads.all()[:UPLOADS_SHOWN]]
    context |= {"form": form, "uploads": recent, "is_busy": any(upload.is_active for upload, _ in recent)}
    context |= {"undoable": undoable_imports.latest(memory), "days": settings.ORIKAESHI_TRASH_DAYS}
    return render(request, "memories/imports.html", context | {"megabytes": uploads.MAX_UPLOAD_BYTES // 10**6})


@require_GET
def export(request: SignedInRequest, memory_id: int) -> StreamingHttpResponse:
    return units.download(Viewer(request.user).memory(memory_id, Level.EDIT))


@action
def retry(request: SignedInRequest, memory_id: int, upload_id: int) -> None:
    uploads.retry(_upload(request, memory_id, upload_id))


@action
def discard(request: SignedInRequest, memory_id: int, upload_id: int) -> None:
    uploads.discard(_upload(request, memory_id, upload_id))


@action
def undo(request: SignedInRequest, memory_id: int, upload_id: int) -> None:
    uploads.undo(_upload(request, memory_id, upload_id))


def _upload(request: SignedInRequest, memory_id: int, upload_id: int) -> Upload:
    return get_object_or_404(Viewer(request.user).memory(memory_id, Level.MANAGE).uploads, pk=upload_id)
