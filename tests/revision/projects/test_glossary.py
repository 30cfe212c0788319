"""A glossary's terms, its files, and its use on the Check page."""

import io

import pytest
from django.urls import reverse

from tests.revision.conftest import checked, signed_in
from tests.revision.projects.conftest import get, post, sent_to
from tests.revision.projects.documents.test_versions import as_file, exported, imported
from tests.translation.formats.office import docx, paragraph, run
from translation.formats.documents import open_document

TBX = """<?xml version="1.0"?><tbx xmlns="urn:iso:std:iso:30042:ed-2" type="TBX-Basic"><text><body><conceptEntry>
<langSec xml:lang="ja-JP"><termSec><term>総務部</term></termSec><termSec><term>総務</term></termSec></langSec>
<langSec xml:lang="en-US">
<termSec><term>Admin</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termSec>
<termSec><term>GA</term></termSec>
<termSec><term>GA <hi>Division</hi></term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote>
</termSec></langSec><langSec xml:lang="de"><termSec><term>Verwaltung</term></termSec></langSec>
</conceptEntry></body></text></tbx>"""


def add(team, text, **translations):
    return post(team.owner, f"{team.path}/terms", text=text, translations=translations).json()


def terms(team):
    return {each["text"]: each["translations"] for each in get(team.owner, f"{team.path}/terms")["results"]}


def bring(team, data, name):
    return team.owner.post(f"/api/{team.path}/terms/import/", {"file": as_file(data, name)})


def test_a_cell_or_a_heading_made_only_of_terms_is_translated_without_the_engine(team, deepl):
    add(team, "総務部", en="GA Division")
    add(team, "京都", en="Kyoto")
    table = imported(team, "source\n総務部\n【京都】\n総務部、京都\n".encode(), "a.csv")
    rows = team.export(table).splitlines()[1:]
    assert rows == ["総務部,GA Division", "【京都】,[Kyoto]", '総務部、京都,"GA Division, Kyoto"']
    word = imported(team, docx(paragraph(run("総務", "<w:b/>"), "部") + paragraph("猫です。")), "a.docx")
    heading = next(open_document(io.BytesIO(exported(team, word, "en")), "a.docx", "en").passages())
    assert heading.text == "GA Division" and "総務" not in sent_to(deepl)


def test_adding_a_term_again_keeps_its_translations_and_editing_takes_one_away(team):
    team.change(engines={"en": "deepl", "fr": "deepl"})
    term = add(team, "総務部", en="GA Division")["id"]
    add(team, "総務部")
    team.owner.post(reverse("glossary", args=[team.id]), {"term-text": " 総務部 ", "term-en": "", "term-fr": "AG"})
    assert terms(team) == {"総務部": {"en": "GA Division", "fr": "AG"}}
    team.owner.post(reverse("edit-term", args=[team.id, term]), {"term-text": "総務課", "term-fr": "AG"})
    assert terms(team) == {"総務課": {"fr": "AG"}}


@pytest.mark.parametrize("kind", ["csv", "xlsx", "tbx"])
def test_an_exported_glossary_comes_back_as_it_was(team, kind):
    for text, english in [("総務部", 'GA, "Div" <&>'), ("=合計", "+Total"), ("007", "'tis"), ("折り返し", "")]:
        add(team, text, **({"en": english} if english else {}))
    before = terms(team)
    data = team.owner.get(f"/api/{team.path}/terms/export/", {"as": kind}).getvalue()
    assert b"\n=" not in data or kind == "xlsx"
    team.owner.user.memberships.get().project.terms.all().delete()
    assert bring(team, data, f"g.{kind}").json() == {"added": 4, "changed": 0, "unchanged": 0, "unused": []}
    assert terms(team) == before and bring(team, data, f"g.{kind}").json()["unchanged"] == 4


def test_files_of_other_tools_are_read_and_never_erase_a_translation(team):
    assert bring(team, TBX.encode(), "g.tbx").json()["unused"] == ["de"]
    table = "用語集\r\nNo;日本語;英語;備考\r\n1;総務部;;\r\n2;総務;General affairs;略\r\n".encode("cp932")
    assert bring(team, "```csv\nja,en\n総務,\n```\n".encode(), "g.csv").json()["added"] == 0
    assert bring(team, table, "g.csv").json() == {"added": 0, "changed": 1, "unchanged": 1, "unused": ["no", "備考"]}
    assert terms(team) == {"総務": {"en": "General affairs"}, "総務部": {"en": "GA Division"}}


@pytest.mark.parametrize(
    ("text", "name", "reason"),
    [
        ("総務部,GA\n", "g.csv", "needs a header row"),
        ("ja,en\n猫,cat\n犬,dog\n猫,kitty\n", "g.csv", "different translations at g.csv:2 and g.csv:4"),
        ("ja,en\n猫,cat\n,dog\n", "g.csv", "g.csv:3 has a translation, but no term"),
        (f"ja,en\n猫,cat\n{'犬' * 101},dog\n", "g.csv", "1 to 100 characters"),
        ("ja,en\n猫,\x1b[32mcat\n", "g.csv", "“␛[32mcat” cannot be"),
        (TBX[:300], "g.tbx", "cut off"),
        ("<tmx/>", "g.tbx", "not TBX"),
        ("ja,en\n", "g.pdf", "not a glossary"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_refused_whole(team, text, name, reason):
    assert reason in bring(team, text.encode(), name).json()["detail"] and terms(team) == {}


def test_a_check_uses_the_glossary_of_a_project_that_the_writer_works_on(team):
    add(team, "総務部", en="GA Division")
    assert checked(team.owner, team.work, "総務部\n猫です。", engine="deepl", project=team.id)[
        "translation"
    ].startswith("GA Division")
    assert checked(team.owner, team.work, "総務部", engine="deepl", project=team.id)["translation"] == "GA Division"
    for stranger in (signed_in("stranger"), team.member("reader")):
        assert post(stranger, "checks", text="総務部です。", engine="deepl", project=team.id).status_code == 400
        assert 'name="project"' not in stranger.get("/").text

    fields = {"text": "鯖を読みました。", "route": "deepl ja en", "measure": "paper", "project": team.id}
    page = team.owner.post(reverse("submit"), fields).url
    team.work()
    check = team.owner.user.checks.latest("created_at")
    assert check.glossary == {"総務部": "GA Division"} and f'"{team.id}" selected' in team.owner.get(page).text
    add_url = reverse("add-underlined-term", args=[team.id])
    assert add_url in team.owner.get(reverse("underline", args=[check.sentences.get().pk, 0])).text
    assert team.owner.post(add_url, {"term": "鯖", "language": "en", "fixed": "mackerel"}).status_code == 201
    assert terms(team)["鯖"] == {"en": "mackerel"}
