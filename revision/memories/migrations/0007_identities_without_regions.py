"""A unit's identity no longer depends on the region in its language tags."""

import json
from collections import namedtuple
from hashlib import blake2b
from typing import Any
from uuid import UUID

from django.db import migrations

Note = namedtuple("Note", ["element", "attributes", "text"])  # its `repr` is part of what is hashed


def _tag(language: str) -> str:
    return "".join(language.split()).replace("_", "-").lower() + "-"


def _primary(language: str) -> str:
    return _tag(language).partition("-")[0]


def _notes(notes: list[Any]) -> str:
    return str([Note(*note) for note in notes or ()] or "")


def _identity(content: str, source_language: str, key: UUID) -> int:
    variants, attributes, notes = json.loads(content)
    if tuid := attributes.get("tuid"):
        wanted = _tag(attributes.get("srclang") or source_language)
        same = [each for each in variants if _tag(each[0]) == wanted]
        alike = [each for each in variants if _tag(each[0]).startswith(wanted) or wanted.startswith(_tag(each[0]))]
        source = (same or alike or variants)[0]
        parts = [tuid, _primary(source[0]), source[1]]
    else:
        parts = [*sorted(f"{_primary(each[0])}\0{each[1]}\0{_notes(each[3])}" for each in variants), _notes(notes)]
    return int.from_bytes(blake2b("\0".join(parts).encode(), digest_size=8, salt=key.bytes).digest(), signed=True)


def hash_again(apps: Any, schema_editor: Any) -> None:
    units = apps.get_model("memories", "StoredUnit")
    update = f"UPDATE {units._meta.db_table} SET identity = %s WHERE id = %s"
    for memory in apps.get_model("memories", "Memory").objects.exclude(header=""):
        source_language = json.loads(memory.header)[0]["srclang"]
        regional = units.objects.filter(change__memory=memory, languages__contains="-")
        unit_ids = list(regional.values_list("pk", flat=True))
        for start in range(0, len(unit_ids), 10_000):
            rows = units.objects.filter(pk__in=unit_ids[start : start + 10_000]).values_list("pk", "content")
            hashed = [(_identity(content, source_language, memory.key), pk) for pk, content in rows]
            with schema_editor.connection.cursor() as cursor:
                cursor.executemany(update, hashed)


class Migration(migrations.Migration):
    dependencies = [("memories", "0006_undo_and_restore")]

    operations = [migrations.RunPython(hash_again, migrations.RunPython.noop)]
