"""What the pages of one memory share."""

from typing import Any

from revision.accounts.requests import SignedInRequest
from revision.memories import catalog, stored
from revision.memories.access import Level, Viewer
from revision.memories.models import Memory
from translation.memory.languages import compatible, primary


def opened(request: SignedInRequest, memory_id: int, needed: Level) -> tuple[Memory, dict[str, Any]]:
    """Find a memory that the user may open, and gather what the head of its page shows."""
    viewer = Viewer(request.user)
    memory = viewer.memory(memory_id, needed)
    level = viewer.level(memory)
    return memory, {
        "memory": memory,
        "summary": catalog.summarise(memory),
        "shares": viewer.shares(memory),
        "may_edit": level >= Level.EDIT,
        "may_manage": level >= Level.MANAGE,
    }


def languages_of(memory: Memory) -> list[str]:
    """List a memory's languages: its source language first, and then the commonest.

    `en` is offered too where there are `en-US` and `en-GB`.
    """
    counts, source = catalog.summarise(memory).languages, stored.header_of(memory).attributes["srclang"]
    held = sorted(counts, key=lambda tag: (not compatible(tag, source), -counts[tag]))
    primaries = [primary(tag) for tag in held]
    return list(dict.fromkeys([*held, *(tag for tag in primaries if primaries.count(tag) > 1)]))
