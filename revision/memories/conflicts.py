"""Deciding what a file's unit does to a memory that has, or once had, a version of it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

from revision.memories import stored
from revision.memories.models import FormerVersion, Memory
from translation.formats.tmx.model import Unit
from translation.formats.tmx.segments import plain_text
from translation.memory.languages import share_a_pair

MOST_LISTED, LONGEST_LISTED = 100, 300

Reason = Literal["edited", "deleted", "newer"]


class Conflict(TypedDict):
    """A unit of a file that was skipped, because the memory has newer work."""

    reason: Reason
    unit: int | None  # the id of the memory's unit, unless that was deleted
    texts: list[str]  # what the file says


class Held(NamedTuple):
    """A unit that the memory has now."""

    unit_id: int
    languages: str
    content: str


class Outcome(NamedTuple):
    """What becomes of a file's unit. With nothing set, it is added."""

    repeats: Sequence[int] = ()
    replaces: Sequence[int] = ()
    conflict: Conflict | None = None


def outcome_of(
    row: stored.UnitRow, held: Sequence[Held], former: Sequence[FormerVersion], memory: Memory, *, overwrite: bool
) -> Outcome:
    """Compare a file's unit with the present and former versions that share its identity."""
    if same := [each.unit_id for each in held if each.content == row.content]:
        return Outcome(repeats=same)
    # Exports of one text into French and into German share `tuid`s and sources, and both are wanted.
    languages, unit = row.languages.split(), stored.to_unit(row.content)
    olds = {
        each.unit_id: stored.to_unit(each.content) for each in held if share_a_pair(each.languages.split(), languages)
    }
    former = [each for each in former if share_a_pair(each.languages.split(), languages) and (each.unit_id or not olds)]
    wording = stored.wording(unit, memory)
    if alike := {unit_id: old for unit_id, old in olds.items() if stored.wording(old, memory) == wording}:
        is_no_newer = any(_is_same(unit, old) or _is_older(unit, old) for old in alike.values())
        return Outcome(repeats=list(alike)) if is_no_newer else Outcome(replaces=list(olds))
    if not overwrite:
        for version in reversed(former):
            if version.wording == wording or _date(unit) <= f"{version.ended_at:%Y%m%dT%H%M%SZ}":
                return _skipped(unit, "edited" if version.unit_id else "deleted", version.unit_id)
        for unit_id, old in olds.items():
            if _is_older(unit, old):
                return _skipped(unit, "newer", unit_id)
    return Outcome(replaces=[*olds, *(each.unit_id for each in former if each.unit_id)])


def _is_same(unit: Unit, old: Unit) -> bool:
    """Tell whether two units that say the same also have the same attributes and notes, however tags are spelled."""

    def details(each: Unit) -> list[object]:
        own = sorted(str((one.segment, sorted(one.attributes.items()), one.notes)) for one in each.variants)
        return [own, each.attributes | {"srclang": ""}, each.notes]

    return details(unit) == details(old)


def _is_older(unit: Unit, old: Unit) -> bool:
    """Tell whether the memory's unit is dated later. A unit with no date is older than one that has been changed."""
    return _date(unit) < _date(old) and bool(_date(unit) or "changedate" in old.attributes)


def _date(unit: Unit) -> str:
    """Return the latest date on a unit or its languages. TMX's dates sort as text."""
    owners = [unit.attributes, *(variant.attributes for variant in unit.variants)]
    return max(attributes.get(name, "") for attributes in owners for name in ("changedate", "creationdate"))


def _skipped(unit: Unit, reason: Reason, unit_id: int | None) -> Outcome:
    texts = [plain_text(variant.segment)[:LONGEST_LISTED] for variant in unit.variants[:4]]
    return Outcome(conflict=Conflict(reason=reason, unit=unit_id, texts=texts))
