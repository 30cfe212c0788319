"""What stands between a document and its export, and the way out of each."""

import io

from openpyxl import Workbook

from tests.revision.projects.conftest import get, post
from tests.revision.projects.memories.test_memories import attach, memory_of
from tests.revision.projects.sentences.test_sentences import correct, revise
from translation.formats.workbook import _copy


def test_a_refusal_counts_every_sentence_and_names_the_filter_that_lists_them(team, worst):
    first, second, third = team.queue(order="document")
    correct(team.owner, first, "Mine.")
    for each in (first, second, third):
        revise(team.owner, each, f"また{each['text']}")
    refusal = team.export(worst["document"], "en")
    assert "2 sentences have no translation" in refusal and "1 sentence was revised" in refusal
    assert "show=untranslated" in refusal and "show=outdated" in refusal
    assert [each["id"] for each in team.queue(show="outdated")] == [first["id"]]
    assert {each["id"] for each in team.queue(show="untranslated", within="en")} == {second["id"], third["id"]}
    assert "また猫" in team.export(worst["document"], "ja")


def test_stale_documents_are_listed_counted_in_an_export_and_renewed_together(team, worst):
    other = team.add("犬を見ました。")
    team.act(team.owner, "approve", [worst])
    team.change(threshold=0.6)

    def stale_in_export():
        return team.owner.get(f"/api/documents/{worst['document']}/export/?language=en")["Stale-Sentences"]

    listed = get(team.owner, f"{team.path}/stale-documents")["results"]
    assert {each["id"]: each["waiting"] for each in listed} == {worst["document"]: 2, other: 1}
    assert stale_in_export() == "2"
    assert len(post(team.owner, f"{team.path}/stale-documents/analyse").json()["started"]) == 2
    team.work()
    assert (get(team.owner, f"{team.path}/stale-documents")["results"], stale_in_export()) == ([], "0")
    assert team.texts(show="stale") == [worst["text"]]
    assert "1 approved sentence is stale" in team.owner.get(f"/projects/documents/{worst['document']}/").text


def test_the_api_exports_no_translation_that_the_team_has_overruled_unless_it_is_told_to(team):
    memory = memory_of(team.owner, ("犬が走ります。", "The dog runs."))
    attach(team, memory, stands_in=True)
    document = team.add()

    def export(**query):
        return team.owner.get(f"/api/documents/{document}/export/", {"language": "en", **query})

    post(team.owner, f"{team.path}/terms", text="鳥", translations={"en": "Birdie"})
    assert export()["Stale-Sentences"] == "3"
    post(team.owner, f"{team.path}/terms", text="猫", translations={"en": "Kitty"})
    assert export().status_code == 409 and "1 sentence has a translation that the glossary" in export().text
    post(team.owner, f"{team.path}/terms", text="鯖", translations={})
    team.owner.delete(f"/api/{team.path}/memories/{memory.pk}/")
    assert "3 sentences have" in export().text
    assert b"The dog runs." in export(stale="keep").getvalue()
    post(team.owner, f"documents/{document}/analyse")
    team.work()
    assert b"Kitty" in export().getvalue()


def test_a_formula_cannot_be_revised_but_its_translation_is_exported(team):
    book, plain, calculated = Workbook(), io.BytesIO(), io.BytesIO()
    for text in ("source", "猫を見ました。", '="犬が"&"走ります。"'):
        book.active.append([text])
    book.save(plain)

    def calculate(row):  # as a spreadsheet does before it saves
        for formula in row.iter("{*}f"):
            formula.getparent().set("t", "str")
            formula.getnext().text = "犬が走ります。"

    _copy(plain, calculated, {"xl/worksheets/sheet1.xml": calculate})
    document = team.upload(calculated.getvalue(), "a.xlsx").json()["id"]
    post(team.owner, f"documents/{document}/accept")
    team.work()
    typed, formula = team.queue(order="document")
    assert revise(team.owner, typed, "猫を見た。").status_code == 200
    assert "comes from a formula" in revise(team.owner, formula, "犬が走る。").text
    assert 'id="message"' not in team.owner.get(f"/projects/sentences/{formula['id']}/").text
    team.work()
    assert correct(team.owner, formula, "Dogs run.").status_code == 200
    assert team.owner.get(f"/api/documents/{document}/export/").status_code == 200
