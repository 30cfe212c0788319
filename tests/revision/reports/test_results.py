import json

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html
from pytest import approx

from tests.revision.projects.conftest import get
from tests.revision.reports.conftest import CONDITIONS, Script
from tests.revision.studies.conftest import SENTENCES, translate

TABLE_2 = [[37, 49, 64], [37, 53, 46], [37, 41, 44], [37, 46, 47]]


def values(estimates):
    return [each and each["value"] for each in estimates]


def test_grades_that_yield_uchimotos_table_2_reproduce_it(writer, capsys):
    """Each of the paper's subjects revised the same 100 sentences twice. Here each revises two sets of 100 once."""
    script = Script(writer, 200, conditions=CONDITIONS)
    with script.in_bulk():
        for place, item in enumerate(script.items):
            script.output(item, [3 if place % 100 < 37 else 2])
        for row, (_, *acceptable) in enumerate(TABLE_2):
            subject = script.participant()
            for place, item in enumerate(script.items):
                condition = (place // 100 + row) % 2
                grade = 3 if place % 100 < acceptable[condition] else 2
                script.revision(subject, item, CONDITIONS[condition], [grade])

    results = script.results()
    assert [values(each["acceptable"]) for each in results["subjects"]] == [
        approx([each / 100 for each in row]) for row in TABLE_2
    ]
    assert values(each["acceptable"] for each in results["groups"]) == approx([0.37, 0.4725, 0.5025])
    assert values(each["difference"] for each in results["comparisons"]) == approx([0.1025, 0.1325, 0.03])
    helped = results["comparisons"][-1]
    assert helped["difference"]["low"] < 0 < helped["difference"]["high"]
    assert helped["adjusted_p"] > 0.05

    rows = html.fromstring(script.page()).xpath("//table[@id='by-subject']/tbody/tr")
    assert [[cell.text.strip() for cell in row.xpath("td")] for row in rows] == [
        [f"{n}%" for n in row] for row in TABLE_2
    ]
    assert rows[0].xpath("td/small")[-1].text == "[54.2%, 72.7%]"
    call_command("results", script.study.pk)
    assert "scripted-P1 37% [30.6%, 43.9%] 49% [39.4%, 58.7%]" in " ".join(capsys.readouterr().out.split())
    call_command("results", script.study.pk, json=True)
    assert json.loads(capsys.readouterr().out) == results


def test_four_systems_give_the_figures_that_du_reports_of_figure_4(writer):
    """The paper gives how many were at least Good, and how many Poor."""
    reported = {"Method 1": (59, 5), "Method 2": (66, 4), "Method 3": (62, 7), "SYSTRAN": (69, 7)}
    script = Script(writer, 100, kind="systems", scale="four")
    with script.in_bulk():
        for system, (good, poor) in reported.items():
            for place, item in enumerate(script.items):
                grade = 3 + place % 2 if place < good else 1 + (place < 100 - poor)
                script.output(item, [grade], "system", system=system, markup_errors=["broken"] * (grade == 1))
    results = script.results()
    for group, (system, (good, poor)) in zip(results["groups"], reported.items(), strict=True):
        assert (group["label"], group["acceptable"]["value"]) == (system, good / 100)
        assert group["grades"][-1] == {"value": 1, "name": "Poor", "count": poor, "share": poor / 100}
        assert group["markup_errors"] == {"misplaced": 0, "broken": poor / 100, "reference_only": None}
    tested = [each for each in results["comparisons"] if each["adjusted_p"] is not None]
    assert len(results["comparisons"]) == 6 and values(each["difference"] for each in tested) == [0.07, 0.1, 0.07]
    assert all(each["adjusted_p"] > each["difference"]["p"] for each in tested)
    assert "Scripted grades, not by people" in script.file("grades.svg").decode()


def test_an_error_that_needs_a_reference_is_a_share_of_the_grades_that_had_one(writer):
    script = Script(writer, 4, kind="systems")
    script.study.items.filter(number__lte=2).update(reference="<b>Yes</b>")
    for item in script.items:
        script.output(item, [3], "system", system="A", markup_errors=["broken", "reference_only"] * (item.number == 1))
    assert script.results()["groups"][0]["markup_errors"] == {"misplaced": 0, "broken": 0.25, "reference_only": 0.5}


def test_what_is_missing_or_excluded_is_never_counted_as_zero(writer):
    script = Script(writer, 3, conditions=[*CONDITIONS, "rewrites"], is_within=False, raters_an_item=3)
    first, second, third = script.items
    ann, bob, gone = script.participant(), script.participant(), script.participant("dropped")
    script.revision(ann, first, "unaided", [4, 2, 1], seconds=10)
    script.revision(ann, second, "unaided", [5, 5], seconds=40, kept_meaning=False)
    script.revision(ann, third, "unaided", [])
    script.revision(bob, first, "underlines", [])
    script.revision(gone, first, "rewrites", None, seconds=999)
    script.study.raters.filter(pk=script.raters[2].pk).update(state="excluded")

    results = script.results()
    assert results["coverage"] == {
        "translations": 4, "ungraded": 2, "partly_graded": 2, "raters": 2, "excluded_raters": 1,
        "participants": 2, "dropouts": 1, "withdrawals": 0,
    }  # fmt: skip
    assert values(each["acceptable"] for each in results["groups"]) == [None, 0.25, None, None]
    assert results["groups"][1]["meaning_lost"] == 0.5
    assert results["subjects"][1]["acceptable"][1:] == [None, {"value": None, "low": None, "high": None, "n": 0}, None]
    assert {(each["difference"]["value"], each["adjusted_p"]) for each in results["comparisons"]} == {(None, None)}
    assert [(each["median_seconds"], each["seconds"]["value"]) for each in results["effort"]] == [
        (25, approx(20)), (None, None), (None, None)
    ]  # fmt: skip
    page = script.page()
    assert all(words in page for words in ("No data", "Not assigned", "Too little data", "no interval", "Scripts took"))


def test_a_shared_card_counts_once_in_alpha_and_in_prediction(writer):
    script = Script(writer, 20, conditions=["unaided"], measure="meaning", threshold=0.1)
    subject = script.participant()
    for place, item in enumerate(script.items):
        scores = {"meaning_score": place / 20, "c_measure": 0.5 if place < 3 else None}
        original = script.output(item, [4, 4] if place >= 8 else [1, 2], **scores)
        script.revision(subject, item, "unaided", None, card=original.card, kept_meaning=None, **scores)
    results = script.results()
    meaning, paper = (each["prediction"] for each in results["measures"])
    assert (results["agreement"]["n"], meaning["n"], meaning["auc"]["value"]) == (20, 20, approx(1))
    assert meaning["suggested"] == {"threshold": 0.375, "caught": 1, "false_alarms": 0}
    assert meaning["in_use"] == {"threshold": 0.1, "caught": 0.25, "false_alarms": 0}
    assert (paper["n"], paper["auc"]["value"], paper["suggested"]) == (3, None, None)


@pytest.mark.parametrize("kind", ["revision", "systems"])
def test_a_study_with_nothing_in_it_has_a_page_and_files(writer, kind, capsys):
    script = Script(writer, 0, kind=kind, stage="draft")
    assert "Nothing has been graded yet." in script.page()
    assert script.file("all.zip").startswith(b"PK")
    call_command("results", script.study.pk)
    call_command("results")
    assert f"{script.study.pk}\tdraft\tTable 2 (scripted)" in capsys.readouterr().out
    with pytest.raises(CommandError, match="number of a study"):
        call_command("results", 10**30)
    with pytest.raises(CommandError, match=r"Choose from: observations\.csv"):
        call_command("results", script.study.pk, export="design.json")


def test_a_study_that_scripts_ran_through_its_pages_has_the_results_that_they_gave(lab):
    running = lab(conditions=CONDITIONS).launched(SENTENCES[:2])
    for _ in range(2):
        running.participant().begin().finish(lambda sentence: sentence.replace("鯖", "本"))
    running.do("start-grading")
    running.rater().finish(lambda source, translation: 1 if translate("鯖", "ja", "en") in translation else 5)
    results = get(running.owner, f"{running.path}/results")
    assert values(each["acceptable"] for each in results["groups"]) == [0.5, 1, 1]
    design = running.owner.get(f"/results/{running.id}/design.json").getvalue()
    assert json.loads(design) == running.study.frozen


def test_results_are_kept_until_a_grade_comes_and_say_why_a_difference_is_not_that_of_the_shares(writer):
    script = Script(writer, 3, kind="systems")
    for item in script.items[:2]:
        script.output(item, [5], "system", system="A")
        script.output(item, [5 if item.number == 1 else 1], "system", system="B")
    first = script.results()
    with CaptureQueriesContext(connection) as queries:
        assert script.results() == first and "like with like" not in script.page()
    assert not any("studies_judgement" in query["sql"] for query in queries)
    script.output(script.items[2], [1], "system", system="A")
    [now] = script.results()["comparisons"]
    assert (now["difference"]["value"], now["between_shares"]) == (-0.5, approx(0.5 - 2 / 3))
    assert "like with like" in script.page()
