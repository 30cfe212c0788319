"""What the pages of one memory share."""

from typing import Any

from revision.accounts.requests import SignedInRequest
from revision.memories import catalog, stored
from revision.memories.access import Level, Viewer
from revision.memories.models import Memory
from translation.memory.languages import compatible, merged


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
    """List the languages to choose from in a memory: its source language first, and then the commonest."""
    counts, source = catalog.summarise(memory).languages, stored.header_of(memory).attributes["srclang"]
    return merged(sorted(counts, key=lambda tag: (not compatible(tag, source), -counts[tag])))
