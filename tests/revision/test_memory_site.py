"""Memories by page and API."""

import io
from xml.etree import ElementTree

import lxml.html
import pytest
from django.core.management import CommandError, call_command

from revision.jobs import lifecycle
from revision.jobs.models import StoredPart, Turn
from revision.memories import catalog, changes, imports, indexes, uploads
from revision.memories.models import Memory, StoredUnit, Upload
from tests.translation.formats.tmx.support import tmx, tu

FILE = tmx(
    tu(ja="申請書を出します。", en="I will hand in the form."),
    tu(ja='<bpt i="1">&lt;b&gt;</bpt>保存<ept i="1">&lt;/b&gt;</ept>する', en="Save &lt;script&gt;"),
)


class Site:
    def __init__(self, client, name="Manuals"):
        self.client = client
        self.id = client.post("/api/memories/", {"name": name}).json()["id"]
        self.page = f"/memories/{self.id}/"
        self.api = f"/api{self.page}"

    def upload(self, content=FILE):
        file = io.BytesIO(content.encode())
        file.name = "a.tmx"
        return self.client.post(f"{self.api}imports/", {"file": file})

    def get(self, path="", **query):
        return self.client.get(self.api + path, query).json()

    def send(self, method, path, **fields):
        return getattr(self.client, method)(self.api + path, fields, content_type="application/json")

    def search(self, q, kind="search", **query):
        return self.get(f"{kind}/", **{"q": q, "source": "ja", "target": "en"} | query)

    @property
    def latest(self):
        return self.get("imports/")["results"][0]


@pytest.fixture
def site(writer):
    return Site(writer)


@pytest.fixture
def filled(site, work):
    site.upload()
    work()
    return site


def test_a_worker_imports_an_upload_and_reports_what_it_did(site, work):
    assert (site.upload().status_code, site.upload().status_code, site.get()["units"]) == (202, 409, 0)
    work()
    assert [site.latest[name] for name in ("state", "added", "languages")] == ["done", 2, ["en", "ja"]]
    assert (site.get()["languages"], StoredPart.objects.count()) == ({"en": 2, "ja": 2}, 0)
    site.upload()
    work()
    assert "0 added, 0 replaced, 2 unchanged" in site.client.get(f"{site.page}imports/").text
    assert site.send("delete", f"imports/{site.latest['id']}/").status_code == 409


def test_a_file_with_a_late_fault_changes_nothing_and_names_the_line(site, work, monkeypatch):
    monkeypatch.setattr(changes, "ROWS_AT_ONCE", 100)
    site.upload(tmx(*(tu(ja=f"文{number}", en="Text") for number in range(600)), "<tu/>"))
    work()
    assert site.latest["state"] == "failed" and "a.tmx, line 605" in site.latest["problem"]["detail"]
    assert site.latest["read"] == 600 and not StoredUnit.objects.exists() and not StoredPart.objects.exists()
    assert "Nothing was imported" in site.client.get(f"{site.page}imports/").text


def test_another_kind_of_file_or_too_large_a_one_is_refused_at_once(site, monkeypatch):
    assert "this is not TMX" in site.upload("<html><body/></html>").text
    monkeypatch.setattr(uploads, "MAX_UPLOAD_BYTES", 10)
    assert "is larger than" in site.upload().text and not Upload.objects.exists()


@pytest.mark.parametrize(("module", "step", "units"), [(changes, "publish", 0), (indexes, "blocks_of", 2)])
def test_a_worker_that_dies_imports_all_or_nothing_and_the_next_finishes(site, work, monkeypatch, module, step, units):
    def die(*arguments, **options):
        raise SystemExit

    site.upload()
    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(module, step, die)
        killed.setattr(imports._Import, "discard", lambda job: None)
        work()
    Turn.objects.update(worker="dead")
    lifecycle.recover()
    assert (site.get()["units"], site.latest["is_imported"]) == (units, bool(units))
    work()
    assert (site.latest["state"], site.latest["added"], StoredUnit.objects.count()) == ("done", 2, 2)


def test_an_import_that_is_stopped_half_way_leaves_nothing(site, work, monkeypatch):
    stage = imports._Import.stage
    upload = site.upload().json()["id"]

    def stage_and_stop(job, rows):
        stage(job, rows)
        assert site.send("delete", f"imports/{upload}/").status_code == 204

    monkeypatch.setattr(imports._Import, "stage", stage_and_stop)
    work()
    assert not StoredUnit.objects.exists() and not Upload.objects.exists()


def test_search_shows_scores_and_differences_and_keeps_text_as_text(filled):
    [match] = filled.search("申込書を出します。")["matches"]
    assert (match["score"], match["target"]) == (88, "I will hand in the form.")
    assert {"kind": "added", "text": "込"} in match["differences"]
    assert filled.search("申込書を出します。", threshold=100)["matches"] == []
    assert [each["source"] for each in filled.search("申請", "concordance")["matches"]] == ["申請書を出します。"]
    assert "It has en, ja" in filled.search("申請", target="de")["detail"]

    def page(**query):
        return filled.client.get(filled.page, query).text

    assert "申<del>請</del><ins>込</ins>書" in page(q="申込書を出します。")
    assert '<mark class="noted">申請</mark>' in page(q="申請", concordance="on")
    for shown in (page(), page(q="保存する")):
        assert 'title="&lt;b&gt;">‹1›</span>保存' in shown and "Save &lt;script&gt;" in shown
    assert "less than or equal to 100" in page(q="保存", threshold=101)


def test_units_are_added_edited_and_deleted_and_found_at_once(filled):
    texts = {"source": {"language": "ja", "text": "閉じる"}, "target": {"language": "en", "text": "Close"}}
    unit = filled.send("post", "units/", **texts).json()["id"]
    assert (filled.get("units/")["results"][0]["id"], filled.get()["units"]) == (unit, 3)
    filled.send("put", f"units/{unit}/", language="en", text="Dismiss")
    assert filled.search("閉じる")["matches"][0]["target"] == "Dismiss"
    edit = f"{filled.page}units/{unit}/"
    refused = filled.client.post(edit, {"1-language": "en", "1-text": "<hi>Shut", "1-markup": "on"}).text
    assert "not well-formed" in refused and "&lt;hi&gt;Shut" in refused
    filled.client.post(edit, {"new-language": "fr", "new-text": "Fermer"})
    assert filled.search("閉じる", target="fr")["matches"][0]["target"] == "Fermer"
    filled.client.post(f"{edit}delete/")
    assert (filled.search("閉じる")["matches"], filled.get()["units"]) == ([], 2)


def test_a_unit_is_reached_only_through_its_own_memory(filled, colleague):
    unit = filled.get("units/")["results"][0]["id"]
    other = Site(colleague)
    assert {other.send(method, f"units/{unit}/").status_code for method in ("get", "put", "delete")} == {404}


def test_export_streams_and_a_deleted_memory_is_erased_in_time(filled, settings):
    response = filled.client.get(f"{filled.page}export/")
    assert response.streaming and 'filename="Manuals.tmx"' in response["Content-Disposition"]
    assert len(ElementTree.fromstring(response.getvalue()).findall("body/tu")) == 2
    folder = Memory.objects.get().index_folder
    filled.send("delete", "")
    assert filled.client.get("/api/memories/").json()["results"] == []
    settings.ORIKAESHI_TRASH_DAYS = 0
    assert filled.send("post", "restore/").status_code == 404
    catalog.erase_deleted()
    assert not Memory.objects.exists() and not StoredUnit.objects.exists() and not folder.exists()


def test_names_are_each_persons_own_and_commands_still_find_them(filled, colleague, administrator):
    def run(*arguments):
        call_command(*arguments, "--memory", "Manuals", stdout=(out := io.StringIO()))
        return out.getvalue()

    assert "already have" in filled.client.post("/api/memories/", {"name": "Manuals"}).text
    assert "申請書" in run("tm_export")
    Site(colleague)
    with pytest.raises(CommandError, match="one of: colleague, writer"):
        run("tm_export")
    assert "申請書" in run("tm_export", "--owner", "writer")
    catalog.delete_memory(colleague.user.memories.get())
    run("tm_add", "秘密", "Secret", "--from", "ja", "--to", "en")
    assert filled.get()["units"] == 2 and "秘密" in run("tm_export")
    assert [each["owner"] for each in administrator.get("/api/memories/").json()["results"]] == [None]


def test_pages_name_languages_and_list_a_unit_of_many_in_brief(site, work):
    texts = {tag: f"In {tag}" for tag in ("de", "fr", "it", "ko", "en_US", "ja")}
    site.upload(tmx(tu('changedate="20090504T230911Z"', **texts)))
    work()
    page = site.client.get(site.page, {"source": "ja", "target": "en-US"}).text
    assert '<option value="en-US" selected>English (en-US)</option>' in page and "6 languages" in page
    assert page.index("In ja") < page.index("In en_US") and "In ko" not in page
    assert "2009-05-04 23:09 UTC" in site.client.get(f"{site.page}units/{StoredUnit.objects.get().pk}/").text


def test_changed_words_in_a_row_are_shown_as_one_change(filled):
    query = {"q": "I can send off the form.", "source": "en", "target": "ja", "threshold": 40}
    assert "I <del>will hand in</del><ins>can send off</ins> the form." in filled.client.get(filled.page, query).text


def form_on(html):
    [form] = lxml.html.fromstring(html).xpath("//form[.//textarea]")
    return {name: value.removeprefix("\n") for name, value in form.form_values()}


def texts_of(site, unit):
    return [each["text"] for each in site.get(f"units/{unit}/")["variants"]]


def test_one_save_takes_every_language_that_changed_or_none(filled):
    unit = filled.search("申請書を出します。")["matches"][0]["unit"]
    path = f"{filled.page}units/{unit}/"
    typed = form_on(filled.client.get(path).text) | {"0-text": "出します。", "1-text": "I send it."}
    refused = filled.client.post(path, typed | {"new-language": "en", "new-text": "Again"}).text
    assert "already has a text in en" in refused and texts_of(filled, unit)[0] == "申請書を出します。"
    filled.client.post(path, form_on(refused) | {"new-language": "en-GB"})
    assert texts_of(filled, unit) == ["出します。", "I send it.", "Again"]


def test_saving_a_unit_leaves_a_colleagues_change_or_shows_it_first(filled):
    unit = filled.search("申請書を出します。")["matches"][0]["unit"]
    path = f"{filled.page}units/{unit}/"
    opened = form_on(filled.client.get(path).text)
    filled.send("put", f"units/{unit}/", language="en", text="Theirs")
    filled.client.post(path, opened | {"0-text": "出します。"})
    refused = filled.client.post(path, opened | {"1-text": "Mine"}).text
    assert "replace theirs: Theirs" in refused and texts_of(filled, unit) == ["出します。", "Theirs"]
    filled.client.post(path, form_on(refused))
    assert texts_of(filled, unit) == ["出します。", "Mine"]


def test_plain_and_regional_tags_are_one_language_on_the_pages(site, work):
    site.upload(tmx(tu(ja_JP="猫", en_US="Cat"), header='srclang="ja-JP"'))
    work()
    site.send("post", "units/", source={"language": "ja", "text": "犬"}, target={"language": "en", "text": "Dog"})
    assert "Cat" in site.client.get(site.page, {"q": "猫"}).text
    page = site.client.get(site.page, {"q": "犬"}).text
    assert "Dog" in page and "2 units · English (en-US), Japanese (ja-JP)" in page
    form = form_on(site.client.get(f"{site.page}units/").text)
    assert (form["source"], form["target"]) == ("ja-JP", "en-US")


def test_a_file_in_other_languages_waits_for_an_answer_and_can_be_undone(filled, work):
    upload = filled.upload(tmx(tu(en="Yes", fr="Oui"))).json()["id"]
    work()
    page = filled.client.get(f"{filled.page}imports/").text
    assert "The file has en, fr, and the memory has en, ja." in page and "Import it anyway" in page
    assert (filled.get()["units"], filled.latest["problem"]["code"]) == (2, "languages")
    filled.client.post(f"{filled.page}imports/{upload}/retry/")
    work()
    assert filled.get()["units"] == 3 and "Undo this import" in filled.client.get(f"{filled.page}imports/").text
    assert filled.send("post", f"imports/{upload}/undo/").json()["is_undone"]
    assert filled.send("post", f"imports/{upload}/undo/").status_code == 400
    work()
    assert (filled.get()["languages"], StoredUnit.objects.count()) == ({"en": 2, "ja": 2}, 2)


def test_a_deleted_unit_leaves_the_index_and_the_next_import_reports_it(filled, work):
    filled.send("delete", f"units/{filled.search('申請書を出します。')['matches'][0]['unit']}/")
    work()
    assert not any(b"hand in" in path.read_bytes() for path in Memory.objects.get().index_folder.iterdir())
    filled.upload()
    work()
    assert (filled.latest["skipped"], filled.latest["conflicts"][0]["reason"]) == (1, "deleted")
    assert "Deleted from the memory" in filled.client.get(f"{filled.page}imports/").text


def test_a_deleted_memory_is_restored_beside_one_that_took_its_name(filled, work):
    filled.client.post(f"{filled.page}delete/")
    catalog.erase_deleted()
    Site(filled.client)
    assert f"{filled.page}restore/" in filled.client.get("/memories/").text
    filled.client.post(f"{filled.page}restore/")
    assert filled.get()["name"] == "Manuals (2)" and filled.search("申請書を出します。")["matches"]


def test_a_match_whose_tags_alone_differ_says_so(filled):
    assert "Only its tags differ" in filled.client.get(filled.page, {"q": "保存する"}).text
