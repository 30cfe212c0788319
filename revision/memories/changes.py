"""Writing to a memory without holding the database's write lock for long."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from revision.memories.models import Change, Memory, StoredUnit
from translation.errors import UserError

ROWS_AT_ONCE = 10_000


def kept_since() -> datetime:
    """Return the time before which a deletion or an import can no longer be taken back."""
    return timezone.now() - timedelta(days=settings.ORIKAESHI_TRASH_DAYS)


def lock(memory: Memory) -> Memory:
    """Return the memory as it now stands, and hold it until the transaction ends."""
    # Without `no_key`, PostgreSQL would also make every insert that refers to the memory wait.
    current = Memory.objects.select_for_update(no_key=True).filter(pk=memory.pk).first()
    if current is None or current.is_deleted:
        raise UserError(_("The memory %(name)s has been deleted.") % {"name": memory.name})
    return current


def latest(memory: Memory) -> Change | None:
    return memory.changes.filter(number__isnull=False).order_by("number").last()


def publish(change: Change) -> Change:
    """Make a change visible.

    Call it with the memory locked, so that changes become visible in the order of their numbers.
    """
    change.number = (change.memory.changes.aggregate(last=Max("number"))["last"] or 0) + 1
    change.save()
    return change


def abandon_imports(memory: Memory) -> None:
    """Stop any import that is still running, and remove whatever unfinished ones left."""
    with transaction.atomic():
        lock(memory).changes.filter(number=None).update(is_abandoned=True)
    for change in memory.changes.filter(number=None, is_abandoned=True):
        discard(change)


def discard(change: Change) -> None:
    delete_units(change.units.all())
    while StoredUnit.objects.filter(pk__in=change.replaced.values("pk")[:ROWS_AT_ONCE]).update(replaced_by=None):
        pass
    change.delete()


def delete_units(units: QuerySet[StoredUnit]) -> None:
    while StoredUnit.objects.filter(pk__in=units.values("pk")[:ROWS_AT_ONCE]).delete()[0]:
        pass
