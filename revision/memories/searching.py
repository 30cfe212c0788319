"""Searching memories."""

from collections.abc import Iterable

from revision.memories import indexes, stored
from revision.memories.models import Memory, StoredUnit
from translation.formats.tmx.model import Unit
from translation.memory.search import Searcher


def searcher(memories: Iterable[Memory], source: str, target: str) -> Searcher:
    """One search over all the memories, with every unit added so far. Make one for each request or batch."""
    return Searcher([block for memory in memories for block in indexes.blocks_of(memory)], _load, source, target)


def _load(unit_ids: list[int]) -> dict[int, Unit]:
    rows = StoredUnit.objects.live().filter(pk__in=unit_ids).values_list("pk", "content")
    return {unit_id: stored.to_unit(content) for unit_id, content in rows}
