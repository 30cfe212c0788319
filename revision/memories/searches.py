"""Searching memories."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from revision.memories import stored
from revision.memories.models import Memory, StoredUnit
from translation.errors import UserError
from translation.formats.tmx.model import Unit
from translation.memory.languages import compatible, listed, primary

if TYPE_CHECKING:
    from translation.memory.search import Searcher

THRESHOLD, MATCHES, CONCORDANCES = 70, 5, 20  # by default
LONGEST_QUERY, MOST_RESULTS = 2000, 100  # by page and API


def searcher(memories: Iterable[Memory], source: str, target: str) -> "Searcher":
    """Prepare one search over all the memories, with every unit added so far. Make one for each request or batch."""
    from revision.memories import indexes  # NumPy is slow to import, and most requests need none
    from translation.memory.search import Searcher

    return Searcher([block for memory in memories for block in indexes.blocks_of(memory)], _load, source, target)


def searcher_with_notices(memory: Memory, source: str, target: str) -> tuple["Searcher", list[str]]:
    """Prepare a search of one memory.

    A language that the memory lacks is an error. Lacking only the region is a notice.
    """
    found, notices = searcher([memory], source, target), []
    held = {block.language for block in found.blocks}
    for language in (source, target):
        if not any(compatible(language, tag) for tag in held):
            details = {"name": memory.name, "language": language, "held": listed(held)}
            notices.append(_("The memory %(name)s has nothing in %(language)s. It has %(held)s.") % details)
            if held and primary(language) not in map(primary, held):
                raise UserError(notices[-1])
    return found, notices


def _load(unit_ids: list[int]) -> dict[int, Unit]:
    rows = StoredUnit.objects.live().filter(pk__in=unit_ids).values_list("pk", "content")
    return {unit_id: stored.to_unit(content) for unit_id, content in rows}
