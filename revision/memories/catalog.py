"""Making, finding, describing and deleting memories."""

import shutil
from collections import Counter
from typing import NamedTuple
from unicodedata import normalize

from django.db.models import Count

from revision.memories import changes
from revision.memories.models import Memory, StoredUnit
from translation.errors import UserError

LONGEST_NAME = 200


class Summary(NamedTuple):
    units: int
    languages: dict[str, int]  # how many units have each


def clean_name(name: str) -> str:
    name = " ".join(normalize("NFC", name).split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise UserError(f"A memory's name must be 1 to {LONGEST_NAME} printable characters.")
    return name


def list_memories() -> list[Memory]:
    return list(Memory.objects.visible().order_by("name"))


def find_memory(name: str) -> Memory:
    memory = Memory.objects.visible().filter(name=clean_name(name)).first()
    if memory is None:
        raise UserError(f"There is no memory named {name}. `orikaeshi tm_list` shows those there are.")
    return memory


def find_or_create_memory(name: str) -> Memory:
    return Memory.objects.update_or_create(name=clean_name(name), defaults={"is_visible": True})[0]


def summarise(memory: Memory) -> Summary:
    """Reads every row of the memory."""
    groups = StoredUnit.objects.of(memory).values_list("languages").annotate(Count("pk"))
    languages: Counter[str] = Counter()
    for tags, count in groups:
        languages.update(dict.fromkeys(tags.split(), count))
    return Summary(sum(count for _, count in groups), dict(sorted(languages.items())))


def delete_memory(memory: Memory) -> None:
    # It vanishes and frees its name at once, under a name that nobody can give. Its rows then go in batches.
    Memory.objects.filter(pk=memory.pk).update(is_visible=False, name=f" {memory.key.hex}")
    for doomed in Memory.objects.filter(name__startswith=" "):  # with any whose deletion was interrupted
        doomed.changes.filter(number=None).update(is_abandoned=True)
        changes.delete_units(StoredUnit.objects.filter(change__memory=doomed))
        shutil.rmtree(doomed.index_folder, ignore_errors=True)
        doomed.delete()
