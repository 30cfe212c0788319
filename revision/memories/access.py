"""Who may use a memory. To anyone else, it does not exist."""

from enum import IntEnum
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from revision import hooks
from revision.accounts.models import User
from revision.memories import catalog
from revision.memories.models import Memory


class Level(IntEnum):
    """What a user may do with a memory. Each level includes those before it."""

    SEARCH = 1
    EDIT = 2  # add, change and delete units, and export
    MANAGE = 3  # import, rename, delete, and attach to a project


class Share(NamedTuple):
    """A memory that a user reaches through a project."""

    memory_id: int
    level: Level
    project_id: int
    project_name: str


class Viewer:
    def __init__(self, user: User) -> None:
        self.user = user
        self._shares: list[Share] = hooks.shared_memories(user)

    def memories(self) -> QuerySet[Memory]:
        return catalog.list_memories().filter(_managed(self.user) | Q(pk__in=[each.memory_id for each in self._shares]))

    def deleted(self) -> QuerySet[Memory]:
        """List the deleted memories that the user can restore."""
        return catalog.list_deleted().filter(_managed(self.user))

    def shares(self, memory: Memory) -> list[Share]:
        return [share for share in self._shares if share.memory_id == memory.pk]

    def level(self, memory: Memory) -> Level:
        """Return what the user may do with one of the memories that they reach."""
        return Level.MANAGE if manages(self.user, memory) else max(share.level for share in self.shares(memory))

    def memory(self, memory_id: int, needed: Level = Level.SEARCH) -> Memory:
        found = get_object_or_404(self.memories(), pk=memory_id)
        if self.level(found) < needed:
            raise PermissionDenied
        return found


def managed_by(user: User) -> QuerySet[Memory]:
    return catalog.list_memories().filter(_managed(user))


def manages(user: User, memory: Memory) -> bool:
    return memory.owner_id == user.pk or (memory.owner_id is None and user.is_staff)


def _managed(user: User) -> Q:
    return Q(owner=user) | Q(owner=None) if user.is_staff else Q(owner=user)
