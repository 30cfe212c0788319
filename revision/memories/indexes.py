"""Each memory's search index: shards in the data folder, each of a run of changes, that catch up from the database."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from revision.memories import changes, stored
from revision.memories.models import Change, Memory, StoredUnit, StoredUnitQuerySet
from translation.memory.blocks import Block
from translation.memory.shards import Shard, read_shard, write_shard

GROWTH = 4  # a shard is merged with what follows it unless it is this many times larger, so shards stay few
SMALL_SHARD = 64
MOST_UNITS_MERGED_BY_A_SEARCH = 10_000
_NAME = re.compile(r"(\d+)-(\d+)-([0-9a-f]{32})\.shard")


class _Link(NamedTuple):
    path: Path
    after: int  # the numbers of changes
    through: int
    shard: Shard


def blocks_of(memory: Memory, *, merge_freely: bool = False) -> list[Block]:
    """Return the index, with every change that has been published."""
    if merge_freely:
        return _caught_up(memory, merge_freely=True)
    latest = changes.latest(memory)
    return _remembered(memory, latest.key.hex) if latest else []


def rebuild_index(memory: Memory) -> None:
    """Rid the index of edited and deleted text, and merge its files into one. Right results never depend on this."""
    _caught_up(memory, afresh=True)
    _remembered.cache_clear()


def erase_removed_text(memory: Memory) -> None:
    """Write again each file that holds a unit which has been edited or deleted. Searches go on meanwhile."""
    folder = memory.index_folder
    with FileLock(folder / "erasure.lock"):
        with FileLock(folder / "lock"):
            chain = _chain(memory)
            _remove_all_but(chain, memory)
        for link in chain:
            remaining = _changed_between(memory, link.after, link.through)
            if remaining.count() < link.shard.unit_count:
                _write(fresh := folder / "fresh.shard", remaining)
                with FileLock(folder / "lock"), suppress(PermissionError):
                    if link.path.exists():  # or else it has been merged into another
                        fresh.replace(link.path)
                fresh.unlink(missing_ok=True)
                _remembered.cache_clear()


@lru_cache(maxsize=32)
def _remembered(memory: Memory, latest_change: str) -> list[Block]:
    return _caught_up(memory)


def _caught_up(memory: Memory, *, merge_freely: bool = False, afresh: bool = False) -> list[Block]:
    memory.index_folder.mkdir(parents=True, exist_ok=True)
    with FileLock(memory.index_folder / "lock"):
        chain = [] if afresh else _chain(memory)
        latest = changes.latest(memory)
        if latest and latest.number and _end(chain) < latest.number:
            _extend(chain, memory, latest, merge_freely)
            _remove_all_but(chain, memory)
    return [block for link in chain for block in link.shard.blocks]


def _remove_all_but(chain: list[_Link], memory: Memory) -> None:
    for path in {*memory.index_folder.glob("*-*")} - {link.path for link in chain}:
        with suppress(PermissionError):  # Windows keeps a file that another process has mapped
            path.unlink()


def _changed_between(memory: Memory, after: int, through: int) -> StoredUnitQuerySet:
    return StoredUnit.objects.of(memory).filter(change__number__range=(after + 1, through))


def _write(path: Path, units: StoredUnitQuerySet) -> None:
    rows = units.values_list("pk", "content").iterator()
    write_shard(path, ((unit_id, stored.segments_in(content)) for unit_id, content in rows))


def _end(chain: list[_Link]) -> int:
    return chain[-1].through if chain else 0


def _chain(memory: Memory) -> list[_Link]:
    """List the files that follow one another from the first change, and that this database recognises."""
    names = [match for path in memory.index_folder.iterdir() if (match := _NAME.fullmatch(path.name))]
    chain: list[_Link] = []
    for name in sorted(names, key=lambda name: (int(name[1]), -int(name[2]))):
        path, after, through = memory.index_folder / name[0], int(name[1]), int(name[2])
        follows = after == _end(chain) and memory.changes.filter(number=through, key=name[3]).exists()
        if follows and (shard := read_shard(path)):
            chain.append(_Link(path, after, through, shard))
    return chain


def _extend(chain: list[_Link], memory: Memory, latest: Change, merge_freely: bool) -> None:
    through = latest.number or 0
    count = _changed_between(memory, _end(chain), through).count() if chain else 0
    while chain and chain[-1].shard.unit_count <= max(GROWTH * count, SMALL_SHARD):
        count += chain[-1].shard.unit_count
        if count > MOST_UNITS_MERGED_BY_A_SEARCH and not merge_freely:
            break
        chain.pop()
    path = memory.index_folder / f"{_end(chain)}-{through}-{latest.key.hex}.shard"
    _write(path, _changed_between(memory, _end(chain), through))
    if shard := read_shard(path):
        chain.append(_Link(path, _end(chain), through, shard))
