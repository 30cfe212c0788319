"""A document's file is always read as it was at its upload."""

import io
from importlib import import_module

from django.apps import apps
from django.urls import reverse
from openpyxl import Workbook

from revision.projects.models import Document
from tests.revision.projects.conftest import Team, post

QUOTED = 'source\tnote\n"猫です。"\t"はい"と言う\n犬です。\tx\n'


def test_the_preview_says_how_a_text_was_read(team, work):
    english = Team(work, source="en", engines={"ja": "deepl"})
    preview = english.upload("That’s the price.\n".encode("cp1252"), "a.txt").json()
    assert (preview["preview"], preview["encoding"]) == (["That’s the price."], "cp1252")
    assert "read as Windows-1252" in english.owner.get(reverse("document", args=[preview["id"]])).text
    preview = team.upload(QUOTED.encode("cp932"), "a.tsv").json()
    page = team.owner.get(reverse("document", args=[preview["id"]])).text
    assert preview["preview"][0].startswith('"猫') and "read as Shift_JIS" in page and "marks were read as text" in page


def test_a_table_that_release_0_1_0_imported_is_still_read_with_excels_quoting(team):
    document = team.upload(QUOTED.encode("cp932"), "a.tsv").json()["id"]
    stored = Document.objects.filter(pk=document)
    stored.update(quoting="excel")  # as that release read it
    post(team.owner, f"documents/{document}/accept")
    team.work()
    stored.update(encoding="", quoting="")
    import_module("revision.projects.migrations.0007_text_forms").record_forms(apps, None)
    assert list(stored.values_list("encoding", "quoting")) == [("cp932", "excel")]
    post(team.owner, f"sentences/{team.queue(order='document')[0]['id']}/revisions", text="子猫です。", base=0)
    export = team.owner.get(f"/api/documents/{document}/export/", {"language": "ja"}).getvalue().decode("cp932")
    assert export.splitlines()[1].startswith("子猫です。\t")


def test_a_formula_with_no_value_is_refused_only_in_the_column_that_is_read(team):
    def uploaded(*rows):
        book = Workbook()
        for row in (["原文", "length"], *rows):
            book.active.append(row)
        book.save(file := io.BytesIO())
        return team.upload(file.getvalue(), "a.xlsx").json()

    assert uploaded(["猫です。", "=LEN(A2)"])["preview"] == ["猫です。"]
    assert "row 3: the formula under 原文 was saved without its value" in uploaded(["猫です。"], ["=A2"])["detail"]
