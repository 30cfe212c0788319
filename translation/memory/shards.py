"""Index files. A shard is a series of blocks, written once in bounded memory and then mapped, never loaded."""

import mmap
import os
import struct
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from translation.formats.tmx.segments import plain_text
from translation.memory.blocks import ZONE, Block, Entry, read_block, write_block, zone_count
from translation.memory.languages import normalise
from translation.memory.quality import fold

FORMAT = b"ORIKTM01"  # change it with the layout, the hash or the folding, and old files are rebuilt
ZONES_IN_BLOCK = 2_000_000 // ZONE
ZONES_WAITING = 6 * ZONES_IN_BLOCK
_TRAILER = struct.Struct("<Q8s")

IndexedUnit = tuple[int, Iterable[tuple[str, str]]]  # its id, and each variant's language and segment


class Shard(NamedTuple):
    unit_count: int
    blocks: list[Block]


def write_shard(path: Path, units: Iterable[IndexedUnit]) -> None:
    waiting: defaultdict[tuple[str, int], list[Entry]] = defaultdict(list)
    unit_count = zones_waiting = 0
    draft = path.with_suffix(".draft")
    with draft.open("wb") as output:
        for unit_id, variants in units:
            unit_count += 1
            for language, segment in variants:
                key = fold(plain_text(segment))
                zones = zone_count(len(key))
                kind = (normalise(language), zones)
                waiting[kind].append((unit_id, key))
                zones_waiting += zones
                if zones_waiting >= ZONES_WAITING:
                    [(kind, _)] = Counter({kind: len(rows) * kind[1] for kind, rows in waiting.items()}).most_common(1)
                elif len(waiting[kind]) * zones < ZONES_IN_BLOCK:
                    continue
                zones_waiting -= len(waiting[kind]) * kind[1]
                write_block(output, kind[0], waiting.pop(kind))
        for (language, _), entries in waiting.items():
            write_block(output, language, entries)
        output.write(_TRAILER.pack(unit_count, FORMAT))
        output.flush()
        os.fsync(output.fileno())
    draft.replace(path)


def read_shard(path: Path) -> Shard | None:
    """Open an index file, or return None if it is cut short or in another format."""
    end = path.stat().st_size - _TRAILER.size
    if end < 0:
        return None
    with path.open("rb") as stream:
        file = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    unit_count, file_format = _TRAILER.unpack_from(file, end)
    if file_format != FORMAT:
        return None
    blocks, position = [], 0
    while position < end:
        block, position = read_block(file, position)
        blocks.append(block)
    return Shard(unit_count, blocks)
