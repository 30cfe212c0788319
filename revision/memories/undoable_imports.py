"""Undoing imports, the latest first. The units that an import replaced are kept, unseen, for as long as it can be."""

from uuid import uuid4

from django.db import transaction
from django.db.models import Min
from django.utils.translation import gettext as _

from revision.memories import changes
from revision.memories.models import Change, Memory, StoredUnit, Upload
from translation.errors import UserError


def latest(memory: Memory) -> Change | None:
    """Return the import that can be undone now, if there is one."""
    return memory.changes.filter(imported_at__gte=changes.kept_since(), is_abandoned=False).order_by("number").last()


@transaction.atomic
def undo(memory: Memory, change: Change | None) -> None:
    """Remove the units that an import brought, and put back those that it replaced. What people did since stays."""
    memory = changes.lock(memory)
    if change is None or change != latest(memory):
        raise UserError(_("Only a memory's latest import can be undone, and only for some days."))
    memory.changes.filter(number=None).update(is_abandoned=True)  # an import under way has compared with these units
    if oldest := change.replaced.aggregate(oldest=Min("change__number"))["oldest"]:
        # The index may have dropped the units that come back. New keys make it read those changes again.
        memory.changes.filter(number__gte=oldest).update(key=uuid4())
    changes.publish(Change(memory=memory))
    Change.objects.filter(pk=change.pk).update(number=None, is_abandoned=True)
    memory.uploads.filter(change=change).update(is_undone=True, conflicts=[])
    if not latest(memory) and not StoredUnit.objects.of(memory).exists():
        memory.former_versions.all().delete()
        Memory.objects.filter(pk=memory.pk).update(header="")


def erase_leftovers() -> None:
    """Erase the units of undone imports, and what was kept for undoing those that are now too old."""
    imports = Change.objects.filter(imported_at__isnull=False)
    for change in imports.filter(is_abandoned=True):
        changes.discard(change)
    for change in imports.filter(imported_at__lt=changes.kept_since()):
        changes.delete_units(change.replaced.all())
        imports.filter(pk=change.pk).update(imported_at=None)
    Upload.objects.filter(created_at__lt=changes.kept_since(), skipped__gt=0).update(conflicts=[])
