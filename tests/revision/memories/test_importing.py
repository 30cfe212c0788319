import pytest

from revision.memories import catalog, changes, imports, units
from revision.memories.models import Change, Memory, StoredUnit
from tests.revision.memories.conftest import take_in, targets
from tests.translation.formats.tmx.support import dtd_faults, read, tmx, tu, written
from translation.errors import UserError

CLOSE, DISMISS = (tu('tuid="1"', ja="閉じる", en=english) for english in ("Close", "Dismiss"))
OPEN = tu(ja="開く", en="Open")


@pytest.fixture(autouse=True)
def _one_row_a_batch(monkeypatch):
    monkeypatch.setattr(changes, "ROWS_AT_ONCE", 1)


def counts(report):
    return report.added, report.replaced, report.unchanged


def export(name="main"):
    return "".join(units.export_tmx(catalog.find_memory(name)))


def test_every_shared_file_imports_once_and_exports_whole(shared, monkeypatch):
    monkeypatch.setattr(changes, "ROWS_AT_ONCE", 200)
    paths = sorted((shared / "data/tmx").glob("*/*.tmx"))
    assert paths
    for path in paths:
        header, held = read(data := path.read_bytes())
        assert counts(take_in(data, path.name)) == (len(held), 0, 0), path.name
        assert counts(take_in(data, path.name)) == (0, 0, len(held)), path.name
        assert export(path.name) == written(header, held), path.name


def test_the_kits_units_are_found_only_in_their_languages(shared):
    take_in((shared / "data/tmx/lisa-kit/ImportTest1J_many.tmx").read_bytes())
    found = targets("entry in US English", "en-us", "en-gb", threshold=0)
    assert [text.split()[0] for text in found] == ["First", "Second"]


def test_a_changed_unit_replaces_the_one_with_its_tuid_and_source():
    take_in(tmx(CLOSE, OPEN))
    assert counts(take_in(tmx(DISMISS, OPEN, tu('tuid="1"', ja="戻る", en="Back")))) == (1, 1, 1)
    assert targets("閉じる") == ["Dismiss"]
    assert StoredUnit.objects.live().count() == 3


@pytest.mark.parametrize("later", [(CLOSE, DISMISS), (DISMISS, CLOSE)])
def test_versions_in_one_file_are_all_kept(later):
    take_in(tmx(CLOSE))
    take_in(tmx(*later))
    assert counts(take_in(tmx(*later))) == (0, 0, 2)
    assert sorted(targets("閉じる")) == ["Close", "Dismiss"]


def test_the_same_tuid_in_another_target_language_replaces_nothing():
    take_in(tmx(CLOSE))
    assert counts(take_in(tmx(tu('tuid="1"', ja="閉じる", fr="Fermer")))) == (1, 0, 0)
    assert targets("閉じる") + targets("閉じる", target="fr") == ["Close", "Fermer"]


def test_without_a_tuid_only_the_same_text_is_the_same_unit():
    take_in(tmx(tu('usagecount="1" creationid="a"', ja="開く", en="Open")))
    assert counts(take_in(tmx(tu('creationid="a" usagecount="1"', ja="開く", en="Open")))) == (0, 0, 1)
    assert counts(take_in(tmx(tu('usagecount="2"', ja="開く", en="Open"), tu(ja="開く", en="Unfold")))) == (1, 1, 0)


def test_a_later_header_still_speaks_for_its_units(shared):
    take_in(tmx(OPEN))
    later = tmx(CLOSE, header='srclang="en" datatype="html"').replace("/>", "><note>Menus</note></header>", 1)
    take_in(later)
    header, (first, second) = read(export())
    assert (header.attributes["srclang"], header.notes[0].text, first.attributes) == ("ja", "Menus", {})
    assert second.attributes == {"tuid": "1", "srclang": "en", "datatype": "html"}
    assert counts(take_in(export())) == (0, 0, 2)
    assert dtd_faults(shared, export()) == []


def test_a_cut_off_file_leaves_nothing_behind():
    for _ in range(2):
        with pytest.raises(UserError, match="line 7"):
            take_in(tmx(CLOSE, OPEN, DISMISS)[:-40])
    assert not Memory.objects.exists() and not Change.objects.exists() and not StoredUnit.objects.exists()


def test_nothing_shows_until_the_end_and_a_fault_undoes_it():
    take_in(tmx(CLOSE))
    before, during = export(), []
    with pytest.raises(UserError, match="line 7"):
        take_in(tmx(DISMISS, OPEN, "<tu/>"), progress=lambda _: during.append((export(), targets("閉じる"))))
    assert during == [(before, ["Close"])] * 2
    assert export() == before and StoredUnit.objects.count() == 1


def test_an_import_killed_as_it_publishes_is_unseen_and_cleared_by_the_next(monkeypatch):
    take_in(tmx(CLOSE))
    with monkeypatch.context() as killed, pytest.raises(ZeroDivisionError):
        killed.setattr(changes, "publish", lambda change: 1 / 0)
        killed.setattr(imports._Import, "discard", lambda job: None)
        take_in(tmx(DISMISS))
    assert targets("閉じる") == ["Close"] and StoredUnit.objects.count() == 2
    take_in(tmx(OPEN))
    assert targets("閉じる") == ["Close"] and StoredUnit.objects.count() == 2


def test_a_unit_added_during_an_import_is_found_before_and_after():
    memory = take_in(tmx(CLOSE)).memory

    def meanwhile(_):
        units.add_unit(memory, units.make_unit(("ja", "戻る"), ("en", "Back")))
        assert targets("戻る") + targets("開く") == ["Back"]

    take_in(tmx(OPEN), progress=meanwhile)
    assert targets("戻る") + targets("開く") == ["Back", "Open"]


def test_an_import_stops_when_another_machine_takes_over():
    memory = take_in(tmx(CLOSE)).memory
    with pytest.raises(UserError, match="another import took over"):
        take_in(tmx(OPEN, DISMISS), progress=lambda _: changes.abandon_imports(memory))
    assert StoredUnit.objects.count() == 1


def test_a_file_in_other_languages_says_which():
    with pytest.raises(UserError, match=r"no unit in both ja and en\. It has de-DE, fr\."):
        take_in(tmx(tu(DE_de="Ja", fr="Oui")), languages=("ja", "en"))
    assert take_in(tmx(OPEN), languages=("ja", "en")).added == 1
