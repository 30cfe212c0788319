"""Making, finding, describing and deleting memories."""

import shutil
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple
from unicodedata import normalize

from django.conf import settings
from django.db import IntegrityError, connection, transaction
from django.db.models import Count, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from revision import hooks
from revision.accounts.models import User
from revision.erasure import empty_database_log
from revision.jobs import lifecycle
from revision.memories import changes, undoable_imports
from revision.memories.models import Memory, StoredUnit
from translation.errors import UserError

LONGEST_NAME = 200


class Summary(NamedTuple):
    units: int
    languages: dict[str, int]  # how many units have each


def clean_name(name: str) -> str:
    name = " ".join(normalize("NFC", name).split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise UserError(_("A memory's name must be 1 to %(limit)s printable characters.") % {"limit": LONGEST_NAME})
    return name


def list_memories() -> QuerySet[Memory]:
    return Memory.objects.visible().select_related("owner").order_by("name", "pk")


def find_memory(name: str, owner: User | None = None, *, deleted: bool = False) -> Memory:
    """Find a memory for a command, which reaches every memory.

    With no owner it is the server's own, or else the only one of that name.
    """
    named = (list_deleted() if deleted else list_memories()).filter(name=clean_name(name))
    found = list(named.filter(owner=owner) or (() if owner else named))
    if not found and deleted:
        raise UserError(f"There is no deleted memory named {name} that can still be restored.")
    if not found:
        raise UserError(f"There is no memory named {name}. `orikaeshi tm_list` shows those there are.")
    if len({memory.owner_id for memory in found}) > 1:
        owners = ", ".join(sorted(str(memory.owner) for memory in found))
        raise UserError(f"Several people have a memory named {name}. Give --owner and one of: {owners}.")
    return found[0]


def owner_to_write_for(name: str, owner: User | None) -> User | None:
    """Decide whose memory a command writes to. Nobody but an administrator gets its text by having taken the name."""
    with suppress(UserError):
        if not owner and (found := find_memory(name).owner) and found.is_staff:
            return found
    return owner


def find_or_create_memory(name: str, owner: User | None = None) -> Memory:
    return Memory.objects.kept().update_or_create(name=clean_name(name), owner=owner, defaults={"is_visible": True})[0]


def create_memory(name: str, owner: User) -> Memory:
    return rename_memory(Memory(owner=owner), name)


def rename_memory(memory: Memory, name: str) -> Memory:
    name = clean_name(name)
    try:
        with transaction.atomic():
            current = changes.lock(memory) if memory.pk else memory
            current.name = name
            current.save()
    except IntegrityError as error:
        raise UserError(_("You already have a memory named %(name)s.") % {"name": name}) from error
    return current


def summarise(memory: Memory) -> Summary:
    """Count a memory's units and languages. This reads every row, so it is done once after each change."""
    latest = changes.latest(memory)
    return _summary(memory, latest.key.hex if latest else "")


@lru_cache(maxsize=256)
def _summary(memory: Memory, latest_change: str) -> Summary:
    groups = StoredUnit.objects.of(memory).values_list("languages").annotate(Count("pk"))
    languages: Counter[str] = Counter()
    for tags, size in groups:
        languages.update(dict.fromkeys(tags.split(), size))
    return Summary(sum(size for _tags, size in groups), dict(sorted(languages.items())))


@transaction.atomic
def delete_memory(memory: Memory) -> None:
    """Hide a memory and free its name. It can be restored for some days, and then `erase_deleted` erases it."""
    Memory.objects.kept().filter(pk=memory.pk).update(is_visible=False, is_deleted=True, deleted_at=timezone.now())
    memory.changes.filter(number=None).update(is_abandoned=True)
    hooks.after_deleting_memory(memory)
    shutil.rmtree(memory.index_folder, ignore_errors=True)


def list_deleted() -> QuerySet[Memory]:
    """List the memories that can still be restored, the latest deleted first."""
    return Memory.objects.filter(deleted_at__gte=changes.kept_since()).select_related("owner").order_by("-deleted_at")


@transaction.atomic
def restore_memory(memory: Memory) -> Memory:
    """Bring back a deleted memory, with its projects. If its name has been taken meanwhile, it gets a number."""
    taken = set(Memory.objects.kept().filter(owner=memory.owner).values_list("name", flat=True))
    names = chain([memory.name], (f"{memory.name[: LONGEST_NAME - 10]} ({number})" for number in count(2)))
    name = next(name for name in names if name not in taken)
    if not list_deleted().filter(pk=memory.pk).update(name=name, is_visible=True, is_deleted=False, deleted_at=None):
        raise UserError(_("It is too late to restore this."))
    return list_memories().get(pk=memory.pk)


def erase_deleted() -> None:
    """Erase from the database, and from this machine's index files, whatever can no longer be brought back."""
    from revision.memories import indexes  # NumPy is slow to import, and most requests need none

    for doomed in Memory.objects.filter(is_deleted=True).exclude(deleted_at__gte=changes.kept_since()):
        changes.delete_units(StoredUnit.objects.filter(change__memory=doomed))
        doomed.delete()
    undoable_imports.erase_leftovers()
    folders = set(settings.ORIKAESHI_HOME.glob("memories/*/"))
    kept = {memory.index_folder: memory for memory in Memory.objects.kept()}
    for folder in folders:
        if folder in kept:
            indexes.erase_removed_text(kept[folder])
        else:
            shutil.rmtree(folder, ignore_errors=True)
    if not connection.in_atomic_block:
        empty_database_log()


def erase_in_background() -> None:
    lifecycle.do_later(erase_deleted)
