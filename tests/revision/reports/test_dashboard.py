"""Projects are worked on through their API, with an engine that fails on any sentence with 鯖 in it."""

import json
from datetime import UTC, datetime

import pytest
from django.core.management import call_command
from django.utils import timezone

from revision.checks.models import AcceptedRewrite
from revision.projects.models import Document, Project, Sentence
from tests.revision.conftest import checked
from tests.revision.projects.conftest import Team, get, post
from tests.revision.reports.conftest import Script, csv_rows

FISH = "猫を見ました。\n鯖を読みました。\n鯖を買いました。\n鯖を焼きました。\n"


def revise(team, old, new):
    sentence = Sentence.objects.get(project=team.id, text=old)
    assert post(team.owner, f"sentences/{sentence.pk}/revisions", text=new, base=sentence.revision).status_code < 300
    team.work()


def passing(sentences, before, after):
    """The paper's measure is never unsure, so what does not pass fails."""
    failed = {"verdict": "failed", "before": 1 - before, "after": 1 - after}
    others = [{"verdict": "unsure", "before": 0, "after": 0}, failed]
    return {"sentences": sentences, "before": before, "after": after, "others": others}


def automatic(client, **query):
    sections = get(client, "dashboard", **query)["automatic"]
    return [(section["threshold"], row) for section in sections for row in section["rows"]]


def test_revising_moves_the_share_that_passes_in_every_breakdown(team, administrator, capsys):
    team.add(FISH)
    revise(team, "鯖を読みました。", "鯖を数えました。")
    revise(team, "鯖を数えました。", "数をごまかしました。")
    revise(team, "鯖を買いました。", "鯖を売りました。")
    labels = {"project": "Mail", "engine": "deepl", "language": "English", "person": "owner"}
    for by, label in (labels | {"month": f"{timezone.now():%Y-%m}"}).items():
        everything = None if by in ("person", "month") else passing(4, 0.25, 0.5)
        revised = passing(2, 0, 0.5)
        assert automatic(administrator, by=by) == [
            (0.5, {"label": label, "revised": revised, "everything": everything, "unpaired": 0})
        ]
        assert "0% → 50%" in administrator.get("/dashboard/", {"by": by}).text
    rows = csv_rows(administrator.get("/dashboard/automatic.csv").getvalue())
    assert sorted((row["revision"], row["passed_before"], row["passed_after"]) for row in rows) == [
        ("0", "0", "0"), ("0", "1", "1"), ("1", "0", "0"), ("2", "0", "1")
    ]  # fmt: skip
    call_command("dashboard")
    assert "25% → 50% of 4" in capsys.readouterr().out
    call_command("dashboard", json=True)
    assert json.loads(capsys.readouterr().out)["automatic"] == get(administrator, "dashboard")["automatic"]


def test_a_new_threshold_does_not_pass_for_a_revisers_work(team, administrator):
    document = team.add(FISH)
    revise(team, "鯖を読みました。", "本を読みました。")
    team.change(threshold=0.4)
    revise(team, "鯖を買いました。", "魚を買いました。")
    post(team.owner, f"documents/{document}/analyse")
    team.work()
    (low, new), (high, old) = automatic(administrator)
    assert (low, new["revised"]["before"], new["unpaired"]) == (0.4, None, 1)
    assert new["everything"] == passing(2, 0.5, 0.5)
    assert (high, old["revised"]) == (0.5, passing(1, 0, 1))


def test_words_are_shown_only_to_members_or_when_they_recur(team, administrator, writer, work):
    team.add(FISH + "鯖缶を開けました。\n")
    checked(writer, work, "秘密の鯖です。" * 3, engine="deepl", measure="paper")
    scope = Document.objects.get().scope
    for old, times, where in (("鯖を読む", 3, scope), ("暗号名", 2, scope), ("秘密", 9, None)):
        AcceptedRewrite.objects.create(owner=writer.user, scope=where, old=old, new="別", times=times)

    def words():
        found = get(administrator, "dashboard")
        return {each["text"]: each["sentences"] for each in found["expressions"]}, [e["old"] for e in found["rewrites"]]

    assert words() == ({"鯖を": 3}, ["鯖を読む"])
    Project.objects.get().members.create(user=administrator.user, role="reviewer")
    assert words() == ({"鯖を": 3, "鯖缶を": 1}, ["鯖を読む", "暗号名"])


@pytest.mark.parametrize("what", ["document", "project"])
def test_the_trash_is_not_counted(team, administrator, work, what):
    document = team.add(FISH)
    Team(work, name="Other").add("犬が走ります。")
    assert [row["label"] for _, row in automatic(administrator, project=team.id)] == ["Mail"]
    team.owner.delete(f"/api/documents/{document}/" if what == "document" else f"/api/{team.path}/")
    assert [row["label"] for _, row in automatic(administrator)] == ["Other"]
    assert get(administrator, "dashboard")["expressions"] == []
    assert [row["project"] for row in csv_rows(administrator.get("/dashboard/automatic.csv").getvalue())] == ["Other"]


def test_grades_stand_apart_by_scale_and_from_scripts_and_a_sentence_counts_once(team, administrator):
    team.add(FISH)
    sentences = list(Sentence.objects.all())

    def grade(pairs, **design):
        script = Script(team.owner, 4, kind="sample", project_id=team.id, engine="deepl", target="en", **design)
        revised = {"reviser": team.owner.user, "revised_at": datetime(2026, 4, 30, tzinfo=UTC)}
        for item, sentence, (before, after) in zip(script.items, sentences, pairs, strict=False):
            item.sentence = sentence
            item.save()
            script.output(item, before, **revised)
            script.output(item, after, "revised", True, **revised)
        return script

    grade([([1], [1]), ([1], [5])], scale="five")
    later = grade([([1, 4], [5, 5]), ([5], [])], scale="five")
    grade([([1], [2])], scale="four")
    grade([([5], [5])], scale="five", is_scripted=False)  # the flag alone is under test
    for by, label in {"project": "Mail", "engine": "deepl", "person": "owner", "month": "2026-04"}.items():
        assert [
            (each["is_scripted"], each["scale"], row["label"], row["before"]["value"], row["after"]["value"])
            for each in get(administrator, "dashboard", by=by)["graded"]
            for row in each["rows"]
        ] == [(False, "five", label, 1, 1), (True, "five", label, 0.25, 1), (True, "four", label, 0, 0)]
    assert later.results()["comparisons"][0]["difference"]["value"] == 0.5
    assert "After revision" in later.page()
    assert csv_rows(later.file("observations.csv"))[0]["person"] == "owner"
    assert len(csv_rows(administrator.get("/dashboard/graded.csv").getvalue())) == 13
    assert b"Automatic" not in administrator.get("/dashboard/graded.svg").getvalue()
    assert b"rades" not in administrator.get("/dashboard/automatic.svg").getvalue()


def test_a_wrong_query_is_refused(administrator):
    assert "by: Select a valid choice" in administrator.get("/api/dashboard/", {"by": "age"}).json()["detail"]
    assert administrator.get("/api/dashboard/", {"project": 10**30}).status_code == 400
    assert administrator.get("/dashboard/all.zip", {"project": 7}).status_code == 404
    assert "No data" in administrator.get("/dashboard/").text
