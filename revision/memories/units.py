"""Reading, adding, editing, deleting and exporting a memory's units."""

import re
from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import islice

from django.db import transaction
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from revision.memories import catalog, changes, former_versions, stored
from revision.memories.models import Change, Memory, StoredUnit
from translation.errors import UserError
from translation.formats.tmx.inline import from_markup, require_paired
from translation.formats.tmx.model import Attributes, Header, Note, Unit, Variant
from translation.formats.tmx.segments import from_text, plain_text
from translation.formats.tmx.writer import write_tmx
from translation.memory.languages import compatible, listed, normalise, share_a_pair

ORIGIN, DOCUMENT, TRANSLATOR = "x-origin", "x-document", "x-translated-by"  # props
OVERRULES = "x-overrules"  # a prop: digests of the translations that a correction was preferred to
CORRECTED, APPROVED, CORRECTED_AND_APPROVED = "corrected", "approved", "corrected and approved"  # origins
UNITS_IN_PIECE = 500
LONGEST_TEXT = 20_000  # by page and API

Text = tuple[str, str]  # a language, and what is said in it


class LatestFirst:
    """A memory's rows for a paginator. It sorts their ids alone, and counts them only once after each change."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def __len__(self) -> int:
        return catalog.summarise(self._memory).units

    def __getitem__(self, page: slice) -> list[StoredUnit]:
        unit_ids = list(StoredUnit.objects.of(self._memory).in_order().reverse().values_list("pk", flat=True)[page])
        rows = StoredUnit.objects.in_bulk(unit_ids)
        return [rows[unit_id] for unit_id in unit_ids if unit_id in rows]


def list_units(memory: Memory, start: int = 0, stop: int | None = None) -> Iterator[tuple[int, Unit]]:
    """Return ids and units, the latest changed last. It is one query, so an import is seen whole or not at all."""
    rows = StoredUnit.objects.of(memory).in_order().values_list("pk", "content")[start:stop]
    return ((unit_id, stored.to_unit(content)) for unit_id, content in rows.iterator())


def export_tmx(memory: Memory) -> Iterator[str]:
    """Yield a memory as TMX 1.4b in pieces, to be encoded as UTF-8."""
    memory.refresh_from_db()
    pieces = write_tmx(stored.header_of(memory), (unit for _id, unit in list_units(memory)))
    return iter(lambda: "".join(islice(pieces, UNITS_IN_PIECE)), "")


def get_unit(memory: Memory, unit_id: int) -> Unit:
    return stored.to_unit(_find(memory, unit_id).content)


def make_unit(source: Text, target: Text, *, markup: bool = False, origin: str = "", author: str = "") -> Unit:
    """Make a unit of two texts.

    With `markup` the texts are XML fragments. `origin` says where the translation came from, and becomes a prop.
    """
    variants = [_variant(*text, markup) for text in (source, target)]
    if compatible(variants[0].language, variants[1].language):
        raise UserError(_("The source and the target are both in %(language)s.") % {"language": variants[0].language})
    attributes = {"srclang": variants[0].language} | stamp("creation", author)
    return Unit(variants, attributes, [Note.prop(ORIGIN, origin.encode(errors="replace").decode())] if origin else [])


@transaction.atomic
def add_unit(memory: Memory, unit: Unit) -> int:
    """Add a unit and return its id, or that of the one that the memory already has for it."""
    memory = changes.lock(memory)
    row = stored.to_row(unit, memory, _header_for(memory, unit))
    for existing in StoredUnit.objects.live().filter(identity=row.identity):
        is_alike = stored.wording(stored.to_unit(existing.content), memory) == stored.wording(unit, memory)
        if is_alike and share_a_pair(existing.languages.split(), row.languages.split()):
            return existing.pk
    return StoredUnit.objects.create(change=changes.publish(Change(memory=memory)), **row._asdict()).pk


@transaction.atomic
def replace_units(memory: Memory, wanted: Sequence[Unit]) -> None:
    """Put each unit in the place of any with its `tuid` and source. One with no translation only removes it.

    A unit that a person has edited or deleted stays as they left it, until a different translation comes.
    """
    memory = changes.lock(memory)
    header = _header_for(memory, wanted[0])
    units = {stored.identity(unit, memory, header): unit for unit in wanted}
    held = {row.identity: row for row in StoredUnit.objects.live().filter(identity__in=units).order_by("pk")}
    former = former_versions.by_identity(memory, units)
    new, outdated, restamped = {}, [], []
    for identity, unit in units.items():
        wording, is_withdrawn = stored.wording(unit, memory), len(unit.variants) == 1
        if any(is_withdrawn or version.wording == wording for version in former[identity]):
            continue
        if row := held.get(identity):
            old = stored.to_unit(row.content)
            if stored.wording(old, memory) == wording:  # it keeps its id, and so its age
                if (notes := _notes_after(old, unit)) != old.notes:
                    row.content = stored.to_row(unit._replace(notes=notes), memory, header).content
                    restamped.append(row)
                continue
            outdated.append(identity)
            own = {variant.language for variant in unit.variants}
            added = [each for each in old.variants if not any(compatible(each.language, tag) for tag in own)]
            unit = unit._replace(variants=[*unit.variants, *added])
        if not is_withdrawn:
            new[identity] = stored.to_row(unit, memory, header)
    StoredUnit.objects.bulk_update(restamped, ["content"])
    if new or outdated:
        StoredUnit.objects.live().filter(identity__in=outdated).delete()
        memory.former_versions.filter(identity__in=new).delete()
        change = changes.publish(Change(memory=memory))
        StoredUnit.objects.bulk_create(StoredUnit(change=change, **row._asdict()) for row in new.values())


@transaction.atomic
def edit_unit(
    memory: Memory,
    unit_id: int,
    text: Text,
    *,
    markup: bool = False,
    author: str = "",
    seen: str = "",
    is_new: bool = False,
) -> Unit:
    """Replace the unit's segment in that language, or add the language. The unit keeps its id and all else.

    `seen` is the `digest` of the segment that the author had before them. With `is_new`, nothing may be replaced.
    """
    memory = changes.lock(memory)
    before = _find(memory, unit_id)
    unit = stored.to_unit(before.content)
    new, variants = _variant(*text, markup), list(unit.variants)
    if (place := _place_of(new.language, unit, unit_id)) is None:
        variants.append(new)
    else:
        old = variants[place]
        details = {"language": old.language, "text": plain_text(old.segment)}
        if old.segment == new.segment:
            return unit
        if is_new:
            raise UserError(_("This unit already has a text in %(language)s: %(text)s") % details)
        if seen not in ("", digest(old.segment)):
            raise UserError(
                _("Someone has changed the text in %(language)s meanwhile. Save again to replace theirs: %(text)s")
                % details
            )
        notes = [*old.notes, *(note for note in new.notes if note not in old.notes)]
        variants[place] = old._replace(segment=new.segment, notes=notes)
    former_versions.note(memory, before, is_deleted=False)
    attributes = {name: value for name, value in unit.attributes.items() if name != "changeid"}
    unit = Unit(variants, attributes | stamp("change", author), unit.notes)
    row, change = stored.to_row(unit, memory, stored.header_of(memory)), changes.publish(Change(memory=memory))
    StoredUnit.objects.filter(pk=unit_id).update(change=change, replaced_by=None, **row._asdict())
    return unit


@transaction.atomic
def delete_unit(memory: Memory, unit_id: int) -> None:
    """Delete a unit. Its text stays in the index files, unseen, until `catalog.erase_deleted` runs."""
    memory = changes.lock(memory)
    former_versions.note(memory, row := _find(memory, unit_id), is_deleted=True)
    row.delete()
    changes.publish(Change(memory=memory))


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def prop_of(unit: Unit, kind: str) -> str:
    return next((note.text for note in unit.notes if note.attributes.get("type") == kind), "")


def download(memory: Memory) -> StreamingHttpResponse:
    # Never a type that a browser would show.
    response = StreamingHttpResponse(export_tmx(memory), content_type="application/octet-stream")
    response["Content-Disposition"] = content_disposition_header(True, f"{memory.name}.tmx") or ""
    return response


def _find(memory: Memory, unit_id: int) -> StoredUnit:
    found = StoredUnit.objects.of(memory).filter(pk=unit_id).first()
    if found is None:
        raise UserError(_("The memory %(memory)s has no unit %(unit)s.") % {"memory": memory.name, "unit": unit_id})
    return found


def _place_of(language: str, unit: Unit, unit_id: int) -> int | None:
    """Find a unit's segment in a language. `en` also names `en-US`, but `en-GB` is a new language beside `en`."""
    tags = [normalise(variant.language) for variant in unit.variants]
    places = [place for place, tag in enumerate(tags) if tag == language]
    places = places or [place for place, tag in enumerate(tags) if tag.startswith(f"{language}-")]
    if len(places) > 1:
        found = listed(unit.variants[place].language for place in places)
        raise UserError(
            _("Unit %(unit)s has %(count)s segments that are %(language)s: %(found)s.")
            % {"unit": unit_id, "count": len(places), "language": language, "found": found}
        )
    return places[0] if places else None


def _notes_after(old: Unit, new: Unit) -> list[Note]:
    """Return the new unit's notes, except that what a translation overruled was settled when it was made."""
    return [
        *(note for note in new.notes if note.attributes.get("type") != OVERRULES),
        *(note for note in old.notes if note.attributes.get("type") == OVERRULES),
    ]


def _header_for(memory: Memory, unit: Unit) -> Header:
    """Return the memory's header. An empty memory takes its source language from its first unit."""
    header = stored.header_of(memory)
    if not memory.header:
        header.attributes["srclang"] = stored.source_of(unit, header).language
        stored.save_header(memory, header)
    return header


def _variant(language: str, text: str, markup: bool) -> Variant:
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", normalise(language)):
        raise UserError(_("“%(language)s” is not a language tag such as ja or en-GB.") % {"language": language})
    if not text.strip():
        raise UserError(_("The text in %(language)s is empty.") % {"language": language})
    notes: list[Note] = []
    require_paired(segment := from_markup(text, notes) if markup else from_text(text))
    return Variant(normalise(language), segment, {}, notes)


def stamp(event: str, author: str) -> Attributes:
    return {f"{event}date": f"{timezone.now():%Y%m%dT%H%M%SZ}"} | ({f"{event}id": author} if author else {})
