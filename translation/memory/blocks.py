"""The index's building block: folded texts of one language and similar length, and where their bigrams lie.

A text is cut into zones of 32 characters. For each zone and bucket of bigrams, a bitmap has a bit for each text.
Short texts have such bitmaps for single characters too, and long ones for trigrams.
"""

import mmap
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from translation.memory.bitmaps import WORD, Bitmaps

ZONE = 32
MOST_ZONES = 32  # the last one takes the rest of a very long text
TRIGRAM_ZONES = 4
SLOT_BITS = 12
BUCKETS = 512
EDGE = "\0"  # stands before and after a text, so that its first and last characters are in two bigrams each
END = "A"  # ends each stored text: no folded text has a capital
_SIZES = struct.Struct("<4Q")

Entry = tuple[int, str]  # a unit's id, and its folded text


def zone_count(length: int) -> int:
    return min(length // ZONE + 1, MOST_ZONES)


def gram_sizes(zones: int) -> tuple[int, ...]:
    return (1, 2) if zones == 1 else (2,) if zones < TRIGRAM_ZONES else (2, 3)


def slots(text: str, size: int) -> NDArray[np.uint32]:
    """Return a hash of the gram that ends at each character, and at the closing edge."""
    points = np.frombuffer(f"{EDGE * (size - 1)}{text}{EDGE}".encode("utf-32-le"), np.uint32)
    grams = points[: len(text) + 1]
    for start in range(1, size):
        grams = grams * np.uint32(0x01000193) + points[start : start + len(grams)]
    return grams * np.uint32(0x9E3779B1) >> np.uint32(32 - SLOT_BITS)


class Grams(NamedTuple):
    buckets: NDArray[np.uint16]  # by slot
    absent: Bitmaps  # by zone and bucket; a bit is set if the row has no such gram there


@dataclass(frozen=True, slots=True)
class Block:
    """The index of some texts.

    Rows are in order of length, then newest first. Copies of the last row fill up the last word of each bitmap.
    """

    language: str
    unit_ids: NDArray[np.int64]
    offsets: NDArray[np.int64]  # of each row's UTF-8 text in `file`, and of the end of the last
    lengths: NDArray[np.int32]
    grams: dict[int, Grams]  # by size
    file: mmap.mmap
    text_start: int

    def texts(self, rows: NDArray[np.intp]) -> list[str]:
        """Return the texts of these rows, which must be in rising order."""
        starts, stops = self.offsets[rows] + self.text_start, self.offsets[rows + 1] + (self.text_start - len(END))
        if rows[-1] - rows[0] < 4 * len(rows):  # so close together that decoding the lot is quicker
            stretch = self.file[starts[0] : stops[-1]].decode().split(END)
            return [stretch[place] for place in (rows - rows[0]).tolist()]
        return [self.file[start:stop].decode() for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)]

    def rows_holding(self, phrase: bytes) -> Iterator[int]:
        position, end = self.text_start, self.text_start + int(self.offsets[-1])
        while (found := self.file.find(phrase, position, end)) >= 0:
            row = int(self.offsets.searchsorted(found - self.text_start, "right")) - 1
            position = self.text_start + int(self.offsets[row + 1])
            yield row


def write_block(output: IO[bytes], language: str, entries: list[Entry]) -> None:
    """Index the entries as one block. They must all have the same `zone_count`."""
    entries.sort(key=lambda entry: (len(entry[1]), -entry[0]))
    entries += entries[-1:] * (-len(entries) % WORD)
    texts = [text for _, text in entries]
    lengths = np.fromiter(map(len, texts), np.int32)
    encoded = [(text + END).encode() for text in texts]
    offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
    zones = zone_count(len(texts[0]))
    name = language.encode()
    output.write(_SIZES.pack(len(entries), zones, len(name), offsets[-1]))
    output.write(np.array([unit_id for unit_id, _ in entries], np.int64).data)
    output.write(offsets.data)
    output.write(lengths.data)
    for size in gram_sizes(zones):
        _write_grams(output, slots(EDGE.join(texts), size), lengths, zones)
    output.write(name + b"".join(encoded))
    output.write(bytes(-output.tell() % 8))


def read_block(file: mmap.mmap, position: int) -> tuple[Block, int]:
    """Return the block, as views that read nothing until they are used, and the position of the next."""
    rows, zones, name_bytes, text_bytes = _SIZES.unpack_from(file, position)
    position += _SIZES.size

    def take(dtype: type, count: int) -> NDArray:
        nonlocal position
        array: NDArray = np.frombuffer(file, dtype, count, position)
        position += array.nbytes
        return array

    def take_grams() -> Grams:
        buckets = take(np.uint16, 1 << SLOT_BITS)
        return Grams(buckets, take(np.uint64, zones * BUCKETS * rows // WORD).reshape(zones, BUCKETS, -1))

    arrays = take(np.int64, rows), take(np.int64, rows + 1), take(np.int32, rows)
    grams = {size: take_grams() for size in gram_sizes(zones)}
    text_start = position + name_bytes
    end = text_start + text_bytes
    return Block(file[position:text_start].decode(), *arrays, grams, file, text_start), end + -end % 8


def _write_grams(output: IO[bytes], hashes: NDArray[np.uint32], lengths: NDArray[np.int32], zones: int) -> None:
    buckets = _assign_buckets(hashes)
    output.write(buckets.data)
    output.write(_bitmaps(buckets[hashes], lengths, zones).data)


def _assign_buckets(hashes: NDArray[np.uint32]) -> NDArray[np.uint16]:
    """Share the buckets out among the grams.

    The commonest grams get a bucket each, since one that shared theirs would seem to be everywhere.
    """
    own = BUCKETS // 2
    ranks = np.argsort(np.argsort(-np.bincount(hashes, minlength=1 << SLOT_BITS), kind="stable"))
    return np.where(ranks < own, ranks, own + ranks % own).astype(np.uint16)


def _bitmaps(buckets: NDArray[np.uint16], lengths: NDArray[np.int32], zones: int) -> NDArray[np.uint8]:
    counts = lengths + 1
    rows = np.repeat(np.arange(len(lengths), dtype=np.int32), counts)
    positions = np.arange(len(rows), dtype=np.int32) - np.repeat(np.cumsum(counts, dtype=np.int32) - counts, counts)
    absent = np.ones((zones * BUCKETS, len(lengths)), np.bool_)
    absent[np.minimum(positions // ZONE, zones - 1) * BUCKETS + buckets, rows] = False
    return np.packbits(absent, axis=1, bitorder="little")
