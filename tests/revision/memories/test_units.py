import shutil

import pytest
from django.db import transaction

from revision.memories import catalog, indexes, units
from revision.memories.models import StoredUnit
from tests.revision.memories.conftest import take_in, targets
from tests.translation.formats.tmx.support import read, tmx, tu
from translation.errors import UserError
from translation.formats.tmx.model import Note


@pytest.fixture
def memory():
    return catalog.find_or_create_memory("main")


def add(memory, japanese, english, **options):
    return units.add_unit(memory, units.make_unit(("ja", japanese), ("en", english), **options))


def shard_files(memory):
    return {(path, path.stat().st_mtime_ns) for path in memory.index_folder.glob("*.shard")}


def test_additions_edits_and_deletions_show_at_once(memory):
    assert targets("閉じる") == []
    unit_id = add(memory, "閉じる", "Close")
    assert add(memory, "閉じる", "Close") == unit_id and targets("閉じる") == ["Close"]
    units.edit_unit(memory, unit_id, ("JA", "終了する"))
    units.edit_unit(memory, unit_id, ("fr", "Quitter"))
    assert (targets("閉じる"), targets("終了する"), targets("Quitter", "fr")) == ([], ["Close"], ["Close"])
    assert catalog.summarise(memory) == (1, {"en": 1, "fr": 1, "ja": 1})
    units.delete_unit(memory, unit_id)
    assert targets("終了する") == []


def test_deleted_units_do_not_crowd_out_the_rest(memory):
    unit_ids = [add(memory, "閉じる", f"Close {number}") for number in range(12)]
    assert len(targets("閉じる")) == 5
    for unit_id in unit_ids[2:]:
        units.delete_unit(memory, unit_id)
    assert targets("閉じる") == ["Close 1", "Close 0"]


def test_an_export_names_the_source_language_and_the_origin(memory):
    add(memory, "一\x0b二", "One & two", origin="approved", author="Sato\x0b")
    header, [unit] = read("".join(units.export_tmx(memory)))
    assert header.attributes["srclang"] == "ja"
    assert unit.notes == [Note.prop("x-origin", "approved")] and unit.attributes["creationid"] == "Sato "


def test_regions_stay_distinct_and_the_bare_language_finds_both():
    memory = take_in(tmx(tu(JA_JP="色", en_US="color", EN_gb="colour"))).memory
    assert [targets("色", target=tag) for tag in ("en-us", "en-GB", "en")] == [
        ["color"],
        ["colour"],
        ["color", "colour"],
    ]
    [(unit_id, _)] = units.list_units(memory)
    with pytest.raises(UserError, match="2 segments"):
        units.edit_unit(memory, unit_id, ("en", "hue"))


def test_memories_are_apart_unless_searched_together(memory, settings):
    add(memory, "閉じる", "Close")
    unit_id = add(other := catalog.find_or_create_memory("other"), "閉じる", "Dismiss")
    assert targets("閉じる") == ["Close"]
    assert targets("閉じる", names=["main", "other"]) == ["Dismiss", "Close"]
    with pytest.raises(UserError, match="has no unit"):
        units.delete_unit(memory, unit_id)
    catalog.delete_memory(other)
    assert list(catalog.list_memories()) == [memory]
    namesake = catalog.find_or_create_memory("other")
    settings.ORIKAESHI_TRASH_DAYS = 0
    catalog.erase_deleted()
    assert StoredUnit.objects.count() == 1 and not other.index_folder.exists()
    assert namesake != other and list(catalog.list_memories()) == [memory, namesake]


def test_a_search_adds_to_the_index_and_rebuilds_nothing():
    memory = take_in(tmx(*[tu(ja=f"文{number}", en="x") for number in range(200)])).memory
    imported = shard_files(memory)
    assert targets("文7") == ["x"] and shard_files(memory) == imported
    for number in range(5):
        add(memory, f"新{number}", "y")
        assert targets(f"新{number}") == ["y"]
    assert imported < shard_files(memory) and len(shard_files(memory)) == 2


@pytest.mark.parametrize("damage", [lambda path: shutil.rmtree(path.parent), lambda path: path.write_bytes(b"x" * 99)])
def test_a_lost_index_is_rebuilt_from_the_database(damage):
    memory = take_in(tmx(tu(ja="開く", en="Open"))).memory
    [(path, _)] = shard_files(memory)
    damage(path)
    assert targets("開く") == ["Open"]


def test_an_index_from_before_a_restore_is_not_trusted(memory):
    with transaction.atomic():
        add(memory, "閉じる", "Close")
        assert targets("閉じる") == ["Close"]
        transaction.set_rollback(True)
    add(memory, "開く", "Open")
    assert (targets("開く"), targets("閉じる")) == (["Open"], [])


def test_rebuilding_rids_the_files_of_deleted_text(memory):
    unit_id = add(memory, "秘密", "secret")
    assert targets("秘密") == ["secret"]
    units.delete_unit(memory, unit_id)
    indexes.rebuild_index(memory)
    assert [b"secret" in path.read_bytes() for path, _ in shard_files(memory)] == [False]


def test_erasing_rewrites_only_the_index_files_that_hold_removed_text():
    memory = take_in(tmx(*[tu(ja=f"文{number}", en="x") for number in range(200)])).memory
    imported = shard_files(memory)
    deleted, edited = add(memory, "秘密", "secret"), add(memory, "内緒", "private")
    assert targets("秘密") == ["secret"]
    units.delete_unit(memory, deleted)
    units.edit_unit(memory, edited, ("en", "public"))
    catalog.erase_deleted()
    files = b"".join(path.read_bytes() for path in memory.index_folder.iterdir())
    assert b"secret" not in files and b"private" not in files and imported < shard_files(memory)
    assert targets("文7") + targets("秘密") + targets("内緒") == ["x", "public"]


def test_a_region_is_added_beside_the_plain_language(memory):
    unit = units.edit_unit(memory, add(memory, "色", "color"), ("en-GB", "colour"))
    assert [(each.language, each.segment) for each in unit.variants[1:]] == [("en", "color"), ("en-GB", "colour")]


@pytest.mark.parametrize(
    "markup",
    ['<bpt i="1"/>a', 'a<ept i="1"/>', '<ept i="1"/>a<bpt i="1"/>', '<bpt i="1"/>a<ept i="1"/>' * 2, "<bpt/>a"],
)
def test_unpaired_codes_are_refused(memory, markup):
    with pytest.raises(UserError, match="one bpt"):
        add(memory, "色", markup, markup=True)
    with pytest.raises(UserError, match="one bpt"):
        units.edit_unit(memory, add(memory, "色", "color"), ("en", markup), markup=True)
