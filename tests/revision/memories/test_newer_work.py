"""Importing a file into a memory that people have worked on, and undoing an import."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from revision.memories import catalog, undoable_imports, units
from revision.memories.models import StoredUnit
from tests.revision.memories.conftest import take_in, targets
from tests.translation.formats.tmx.support import tmx, tu
from translation.errors import UserError

FILE = tmx(
    tu('tuid="1"', ja="閉じる", en="Close"),
    tu('tuid="2"', ja="戻る", en="Back"),
    tu(ja="開く", en="Open"),
    tu('tuid="4"', ja="消す", en="Erase"),
    tu(ja="送る", en="Send"),
)


def held(memory):
    return sorted(" ".join(each.segment for each in unit.variants) for _, unit in units.list_units(memory))


def counts(report):
    return report.added, report.replaced, report.unchanged, report.skipped


def undo(memory):
    undoable_imports.undo(memory, undoable_imports.latest(memory))


def close(english, date):
    return tmx(tu(f'tuid="1" changedate="{date}0101T000000Z"', ja="閉じる", en=english))


@pytest.fixture
def edited():
    memory = take_in(FILE).memory
    ids = [unit_id for unit_id, _ in units.list_units(memory)]
    for unit_id, text in zip(ids, [("en", "Shut"), ("ja", "もどる"), ("en", "Unfold")], strict=False):
        units.edit_unit(memory, unit_id, text)
    units.delete_unit(memory, ids[3])
    return memory


def test_the_same_file_again_keeps_every_edit_and_deletion_and_reports_them(edited):
    before, report = held(edited), take_in(FILE)
    assert counts(report) == (0, 0, 1, 4) and held(edited) == before
    assert [(each["reason"], each["texts"][1]) for each in report.conflicts] == [
        ("edited", "Close"), ("edited", "Back"), ("edited", "Open"), ("deleted", "Erase"),
    ]  # fmt: skip
    assert counts(take_in("".join(units.export_tmx(edited)))) == (0, 0, 4, 0)


def test_a_file_overwrites_when_told_to_and_undoing_brings_the_edits_back(edited):
    before = held(edited)
    assert counts(take_in(FILE, overwrite=True)) == (1, 3, 1, 0)
    assert held(edited) == held(take_in(FILE, "fresh").memory)
    undo(edited)
    assert held(edited) == before and targets("閉じる") + targets("消す") == ["Shut"]
    assert counts(take_in(FILE)) == (0, 0, 1, 4)


def test_when_both_sides_have_changed_the_later_wins(edited):
    assert counts(take_in(close("Dismiss", 2001))) == (0, 0, 0, 1)
    assert counts(take_in(close("Dismiss", 2999))) == (0, 1, 0, 0)
    assert take_in(close("Quit", 2998)).conflicts[0]["reason"] == "newer"
    assert targets("閉じる") == ["Dismiss"]


def test_work_on_one_language_does_not_keep_another_out(edited):
    french = tmx(tu('tuid="1"', ja="閉じる", fr="Fermer"), tu('tuid="4"', ja="消す", fr="Effacer"))
    assert counts(take_in(french)) == (2, 0, 0, 0)


def test_imports_are_undone_the_latest_first_and_later_work_stays():
    memory = take_in(FILE).memory
    first = undoable_imports.latest(memory)
    take_in(tmx(tu('tuid="1"', ja="閉じる", en="Shut"), tu('tuid="2"', ja="戻る", en="Return"), tu(ja="猫", en="Cat")))
    take_in(tmx(tu(ja="猫", en="Cat")))  # changes nothing, and so is not in the way
    [unit_id] = [unit_id for unit_id, unit in units.list_units(memory) if unit.variants[0].segment == "戻る"]
    units.edit_unit(memory, unit_id, ("en", "Go back"))
    catalog.erase_deleted()
    with pytest.raises(UserError, match="latest import"):
        undoable_imports.undo(memory, first)
    undo(memory)
    assert targets("閉じる") + targets("戻る") + targets("猫") == ["Close", "Go back"]
    undo(memory)
    catalog.erase_deleted()
    assert held(memory) == ["戻る Go back"] and StoredUnit.objects.count() == 1


def test_what_an_import_replaced_is_erased_when_it_is_too_late_to_undo(settings):
    take_in(close("Close", 2001))
    memory = take_in(close("Shut", 2002)).memory
    settings.ORIKAESHI_TRASH_DAYS = 0
    catalog.erase_deleted()
    assert undoable_imports.latest(memory) is None and StoredUnit.objects.count() == 1


def test_regional_tags_name_the_same_units_but_another_region_is_added():
    memory = take_in(FILE).memory
    regional = FILE.replace('"ja"', '"ja-JP"').replace('"en"', '"en-US"')
    assert counts(take_in(regional)) == (0, 0, 5, 0)
    assert counts(take_in(regional.replace("Close", "Shut"))) == (0, 1, 4, 0)
    assert counts(take_in(tmx(tu('tuid="1"', ja="閉じる", en_GB="Shut")))) == (1, 0, 0, 0)
    with pytest.raises(UserError, match="both in ja"):
        units.make_unit(("ja-JP", "猫"), ("ja", "Cat"))
    assert len(held(memory)) == 6


def test_the_migration_gives_stored_units_the_identities_of_new_ones():
    noted = tu(JA_jp="開く", en_US="Open").replace("<tu >", "<tu><note>Menu</note>")
    take_in(tmx(tu('tuid="1"', en_US="Close", ja_JP="閉じる"), noted.replace("<seg>", '<prop type="a">b</prop><seg>')))
    expected = dict(StoredUnit.objects.values_list("pk", "identity"))
    StoredUnit.objects.update(identity=0)
    migration = import_module("revision.memories.migrations.0007_identities_without_regions")
    migration.hash_again(apps, SimpleNamespace(connection=connection))
    assert dict(StoredUnit.objects.values_list("pk", "identity")) == expected
