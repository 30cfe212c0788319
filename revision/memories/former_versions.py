"""Remembering what people have edited or deleted, so that no import or approval undoes their work."""

from collections import defaultdict
from collections.abc import Collection

from revision.memories import stored
from revision.memories.models import FormerVersion, Memory, StoredUnit
from translation.memory.languages import share_a_pair


def note(memory: Memory, row: StoredUnit, *, is_deleted: bool) -> None:
    """Note that a person is about to edit or delete this row."""
    wording = stored.wording(stored.to_unit(row.content), memory)
    memory.former_versions.create(identity=row.identity, wording=wording, languages=row.languages, unit_id=row.pk)
    if is_deleted:
        memory.former_versions.filter(unit_id=row.pk).update(unit_id=None)
    # Undoing the import that brought this row must not now bring back what it replaced.
    for older in StoredUnit.objects.filter(identity=row.identity, replaced_by__number__isnull=False):
        if share_a_pair(older.languages.split(), row.languages.split()):
            older.delete()


def by_identity(memory: Memory, identities: Collection[int]) -> defaultdict[int, list[FormerVersion]]:
    """Find the former versions with these identities, except those of units that have since been replaced."""
    versions = list(memory.former_versions.filter(identity__in=identities).order_by("pk"))
    edited = StoredUnit.objects.live().filter(pk__in={each.unit_id for each in versions if each.unit_id})
    standing, found = {None, *edited.values_list("pk", flat=True)}, defaultdict(list)
    for version in versions:
        if version.unit_id in standing:
            found[version.identity].append(version)
    return found
