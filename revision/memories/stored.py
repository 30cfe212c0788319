"""Units and headers as the database holds them: compact JSON, since a memory may have millions."""

import json
from hashlib import blake2b
from typing import NamedTuple

from revision.memories.models import Memory
from translation.formats.tmx.model import HEADER_DEFAULTS, Encoding, Header, Note, Unit, Variant
from translation.memory.languages import compatible, normalise, primary

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class UnitRow(NamedTuple):
    """The columns of `StoredUnit` that follow from the unit."""

    identity: int
    languages: str
    content: str


def to_row(unit: Unit, memory: Memory, header: Header) -> UnitRow:
    languages = " ".join(sorted({normalise(variant.language) for variant in unit.variants}))
    return UnitRow(identity(unit, memory, header), languages, _encode(unit))


def identity(unit: Unit, memory: Memory, header: Header) -> int:
    """Hash what two versions of a unit share: the `tuid` and source, or with no `tuid` its text, notes and props."""
    if tuid := unit.attributes.get("tuid"):
        source = source_of(unit, header)
        parts = [tuid, primary(source.language), source.segment]
    else:
        parts = sorted([f"{primary(each.language)}\0{each.segment}\0{each.notes or ''}" for each in unit.variants])
        parts.append(str(unit.notes or ""))
    return _hashed(parts, memory)


def wording(unit: Unit, memory: Memory) -> int:
    """Hash what a unit says, and nothing else about it."""
    return _hashed(sorted(f"{primary(each.language)}\0{each.segment}" for each in unit.variants), memory)


def _hashed(parts: list[str], memory: Memory) -> int:
    digest = blake2b("\0".join(parts).encode(), digest_size=8, salt=memory.key.bytes).digest()
    return int.from_bytes(digest, signed=True)


def source_of(unit: Unit, header: Header) -> Variant:
    """Return the variant in the source language or, if there is none, the first."""
    language = normalise(unit.attributes.get("srclang") or header.attributes["srclang"])
    for variant in unit.variants:
        if normalise(variant.language) == language:
            return variant
    return next((variant for variant in unit.variants if compatible(variant.language, language)), unit.variants[0])


def to_unit(content: str) -> Unit:
    variants, attributes, notes = json.loads(content)
    return Unit(
        [Variant(language, segment, own, _notes(remarks)) for language, segment, own, remarks in variants],
        attributes,
        _notes(notes),
    )


def segments_in(content: str) -> list[tuple[str, str]]:
    """Read each language and segment, at half the cost of the whole unit."""
    return [(variant[0], variant[1]) for variant in json.loads(content)[0]]


def header_of(memory: Memory) -> Header:
    if not memory.header:
        return Header(dict(HEADER_DEFAULTS), [], [])
    attributes, notes, encodings = json.loads(memory.header)
    return Header(attributes, _notes(notes), [Encoding(*encoding) for encoding in encodings])


def save_header(memory: Memory, header: Header) -> None:
    memory.header = _encode(header)
    memory.save(update_fields=["header"])


def _notes(notes: list[list]) -> list[Note]:
    return [Note(*note) for note in notes] if notes else []
