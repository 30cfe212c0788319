"""Making, finding, describing and deleting memories."""

import shutil
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from revision import hooks
from revision.accounts.models import User
from revision.jobs import lifecycle
from revision.memories import changes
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


def find_memory(name: str, owner: User | None = None) -> Memory:
    """Find a memory for a command, which reaches every memory.

    With no owner it is the server's own, or else the only one of that name.
    """
    named = list_memories().filter(name=clean_name(name))
    found = list(named.filter(owner=owner) or (() if owner else named))
    if not found:
        raise UserError(f"There is no memory named {name}. `orikaeshi tm_list` shows those there are.")
    if len(found) > 1:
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
    for tags, count in groups:
        languages.update(dict.fromkeys(tags.split(), count))
    return Summary(sum(count for _tags, count in groups), dict(sorted(languages.items())))


def delete_memory(memory: Memory) -> None:
    """Hide a memory and free its name at once. `erase_deleted` does the rest."""
    Memory.objects.filter(pk=memory.pk).update(is_visible=False, is_deleted=True)
    memory.changes.filter(number=None).update(is_abandoned=True)
    shutil.rmtree(memory.index_folder, ignore_errors=True)


def delete_in_background(memory: Memory) -> None:
    delete_memory(memory)
    lifecycle.do_later(erase_deleted)


def erase_deleted() -> None:
    """Erase the rows of deleted memories, in batches, and this machine's index of any memory that is gone."""
    for doomed in Memory.objects.filter(is_deleted=True):
        changes.delete_units(StoredUnit.objects.filter(change__memory=doomed))
        hooks.before_erasing_memory(doomed)
        doomed.delete()
    folders = set(settings.ORIKAESHI_HOME.glob("memories/*/"))
    for folder in folders - {memory.index_folder for memory in Memory.objects.only("key")}:
        shutil.rmtree(folder, ignore_errors=True)
