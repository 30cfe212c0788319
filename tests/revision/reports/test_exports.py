import io
import json
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from lxml import etree
from openpyxl import load_workbook

from revision.reports import tables
from revision.studies.models import Attempt
from tests.revision.reports.conftest import CONDITIONS, Script, csv_rows
from tests.revision.routes import routes

HOSTILE = '=HYPERLINK("x")<script>髙\x0b</script>'
FROZEN = {"design": {"seed": 7, "consent": HOSTILE}, "sentences": ["猫"], "notes": []}


@pytest.fixture
def script(writer):
    questions = [{"text": HOSTILE, "choices": []}, {"text": "Age", "choices": []}]
    script = Script(writer, 2, name=HOSTILE, conditions=CONDITIONS, frozen=FROZEN, questions=questions)
    subject = script.participant()
    script.study.participants.update(answers=["@me", ""], recruit="their-prolific-digest", account=writer.user)
    script.output(script.items[0], [1, 2, 5])
    revised = script.revision(subject, script.items[0], "unaided", [4], seconds=1.5, text=HOSTILE)
    Attempt.objects.create(trial=revised.trial, text="-猫")
    script.revision(subject, script.items[1], "underlines", [])
    script.study.raters.filter(pk=script.raters[2].pk).update(state="excluded")
    return script


def test_each_format_has_a_row_for_each_observation(script, monkeypatch):
    monkeypatch.setattr(tables, "ROWS_A_QUERY", 2)
    lines = list(map(json.loads, script.file("observations.jsonl").splitlines()))
    assert [(each["grade"], each["acceptable"], each["counts"], each["active_seconds"]) for each in lines] == [
        (1, False, True, None), (2, False, True, None), (5, True, False, None), (4, True, True, 1.5),
        (None, None, False, None),
    ]  # fmt: skip
    assert lines[3]["text"] == HOSTILE
    assert {each["scripted"] for each in lines} == {True}

    rows = csv_rows(script.file("observations.csv"))
    assert [(each["grade"], each["counts"]) for each in rows] == [
        ("1", "1"),
        ("2", "1"),
        ("5", "0"),
        ("4", "1"),
        ("", "0"),
    ]
    assert rows[3]["text"] == "'" + HOSTILE.replace("\x0b", "␋")

    book = load_workbook(io.BytesIO(script.file("observations.xlsx")))
    header, *cells = book["observations"].values
    assert [row[header.index("grade")] for row in cells] == [1, 2, 5, 4, None]
    assert [row[1] for row in book["codebook"].values if row[0] == "observations"] == list(header) == list(lines[0])
    assert ("design.seed", "7") in book["design"].values
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]


def test_the_archive_has_everything_and_names_nobody(script):
    archive = ZipFile(io.BytesIO(script.file("all.zip")))
    files = {name: archive.read(name) for name in archive.namelist()}
    assert json.loads(files["design.json"]) == FROZEN
    assert json.loads(files["results.json"]) == script.results()
    assert [(row["question_1"], row["question_2"]) for row in csv_rows(files["participants.csv"])] == [("'@me", "")]
    assert [row["text"] for row in csv_rows(files["attempts.csv"])] == ["'-猫"]
    described = {(row["table"], row["column"]) for row in csv_rows(files["codebook.csv"]) if row["column"]}
    tables = ["observations", "raters", "participants", "attempts"]
    assert described == {(table, column) for table in tables for column in csv_rows(files[f"{table}.csv"])[0]}
    for secret in ("their-prolific-digest", "writer", str(script.study.participants.get().key), str(script.study.key)):
        assert not any(secret.encode() in data for data in files.values())


def test_page_api_and_command_give_the_same_file(script, capsysbinary):
    response = script.owner.get(f"/api/studies/{script.study.pk}/results/observations.csv", HTTP_ACCEPT="text/csv")
    assert f'filename="scripted-study-{script.study.pk}-observations.csv"' in response["Content-Disposition"]
    call_command("results", script.study.pk, export="observations.csv")
    assert response.getvalue() == script.file("observations.csv") == capsysbinary.readouterr().out
    assert script.owner.get(f"/results/{script.study.pk}/secrets.csv").status_code == 404


def test_a_systems_name_stays_text_in_charts_and_on_the_page(writer):
    script = Script(writer, 1, kind="systems", name=HOSTILE)
    script.output(script.items[0], [3], "system", system=HOSTILE)
    assert "<script>髙" not in script.page()
    for name in ("grades.svg", "acceptability.svg"):
        chart = etree.fromstring(script.file(name))
        assert HOSTILE.replace("\x0b", "␋") in chart.itertext()
        assert {etree.QName(each).localname for each in chart} <= {"title", "text", "rect", "path"}


def test_every_route_answers_only_those_whom_it_is_for(script, colleague, administrator):
    study, dashboard = {"study_id": script.study.pk}, {"name": "automatic.csv"}
    rules = {
        "study": (script.owner, study),
        "study-file": (script.owner, study | {"name": "observations.csv"}),
        "index": (administrator, {}),
        "dashboard-file": (administrator, dashboard),
    }
    rules |= {f"api-{name.replace('index', 'dashboard')}": rule for name, rule in rules.items()}
    assert rules.keys() == routes("reports").keys()
    for name, (allowed, parameters) in rules.items():
        url = reverse(f"reports:{name}", kwargs=parameters)
        assert Client().get(url).status_code in (302, 401, 403)
        for client in (script.owner, colleague, administrator):
            refusal = 403 if allowed is administrator else 404
            assert client.get(url).status_code == (200 if client is allowed else refusal), name
        assert allowed.post(url).status_code == 405


def test_references_are_exported_and_the_codebook_explains_each_value(script):
    script.study.items.update(reference="A cat.")
    assert {row["reference"] for row in csv_rows(script.file("observations.csv"))} == {"A cat."}
    meanings = {row["column"]: row["meaning"] for row in csv_rows(script.file("codebook.csv"))}
    assert meanings["condition"] == "unaided = Unaided; underlines = Underlines and table"
    assert all(meanings[name].count(" = ") > 2 for name in ("version", "state", "markup_errors", "verdict", "grade"))
