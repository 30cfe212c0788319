"""Projects are worked on through their API, with an engine that fails on any sentence with 鯖 in it."""

import json
import random
from collections import Counter
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from revision.checks.models import AcceptedRewrite
from revision.engines.models import ConfiguredEngine, Scope
from revision.projects.models import Document, Project, Revision, Sentence
from revision.reports.dashboard import acceptability
from revision.reports.dashboard.figures import Breakdown
from tests.revision.conftest import checked
from tests.revision.projects.conftest import Team, get, post, sent_to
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
        [(threshold, row)] = automatic(administrator, by=by)
        assert (threshold, row["label"], row["revised"], row["everything"]) == (0.5, label, revised, everything)
        assert "0% → 50%" in administrator.get("/dashboard/", {"by": by}).text
    rows = csv_rows(administrator.get("/dashboard/automatic.csv").getvalue())
    assert sorted((row["revision"], row["passed_before"], row["passed_after"]) for row in rows) == [
        ("0", "0", "0"), ("0", "1", "1"), ("1", "0", "0"), ("2", "0", "1")
    ]  # fmt: skip
    call_command("dashboard")
    assert "25% → 50% of 4" in capsys.readouterr().out
    call_command("dashboard", json=True)
    assert json.loads(capsys.readouterr().out)["automatic"] == get(administrator, "dashboard")["automatic"]


@pytest.mark.parametrize("budget", [None, 10**6])
def test_after_a_new_threshold_originals_are_judged_again_unless_that_would_cost(team, administrator, budget):
    document = team.add(FISH)
    revise(team, "鯖を読みました。", "本を読みました。")
    ConfiguredEngine.objects.update(monthly_budget=budget)
    team.change(threshold=0.4)
    assert [each["is_stale"] for each in get(administrator, "dashboard")["automatic"]] == [True]
    post(team.owner, f"documents/{document}/analyse")
    team.work()
    [(threshold, row)] = automatic(administrator)
    assert (threshold, row["now"]["passed"], row["unpaired"]) == (0.4, 2, 1 if budget else 0)
    assert row["revised"]["before"] == (None if budget else 0)


def test_an_original_that_was_revised_away_goes_to_no_new_service(team, administrator, deepl):
    document = team.add(FISH)
    revise(team, "鯖を読みました。", "本を読みました。")
    deepl.requests.clear()
    team.change(engines={"en": "deepl", "fr": "deepl"})
    post(team.owner, f"documents/{document}/analyse")
    team.work()
    assert "本を読み" in sent_to(deepl) and "鯖を読み" not in sent_to(deepl)


@pytest.mark.parametrize("seed", range(3))
def test_the_dashboard_equals_the_projects_after_any_actions(engine, work, administrator, seed):
    dice, teams = random.Random(seed), [Team(work, engines={"en": "deepl", "fr": "deepl"}), Team(work)]
    texts = [f"{word}を{verb}ました。" for word in "鯖猫" for verb in ("見", "買い")]
    documents = {team: [team.add("\n".join(dice.sample(texts, 2)))] for team in teams}

    def act(team):
        document, sentence = dice.choice(documents[team]), dice.choice(team.queue() or [{"id": 0, "revision": 0}])
        own, base = f"sentences/{sentence['id']}", {"base": sentence["revision"]}
        languages = dice.choice([["en"], ["fr"], ["en", "fr"]])
        return dice.choice([
            lambda: documents[team].append(team.add(dice.choice(texts))),
            lambda: post(team.owner, f"{own}/revisions", text=dice.choice(texts), **base),
            lambda: post(team.owner, f"{own}/revisions", text="123", **base),
            lambda: post(team.owner, f"{own}/corrections", language=languages[0], text="Fish.", **base),
            lambda: team.act(team.owner, dice.choice(["approve", "reopen"]), [sentence]),
            lambda: team.change(threshold=dice.choice([0, 0.5, 1])),
            lambda: team.change(engines=dict.fromkeys(languages, "deepl")),
            lambda: post(team.owner, f"documents/{document}/analyse"),
            lambda: team.owner.delete(f"/api/documents/{document}/"),
            lambda: post(team.owner, f"documents/{document}/restore"),
        ])()  # fmt: skip

    def in_projects():
        return Counter(
            (team.id, "corrected" if each["is_corrected"] and not each["is_outdated"] else each["analysis"]["verdict"])
            for team in teams
            for sentence in team.queue()
            for each in sentence["translations"]
            if each["analysis"] and each["analysis"]["verdict"] != "unchecked"
        )

    for _ in range(16):
        act(dice.choice([teams[0], *teams]))  # one that is refused must change nothing, here or there
        if dice.random() < 0.7:
            work()
        shown = Counter()
        for _threshold, row in automatic(administrator):
            shown += {(row["project_id"], name): count for name, count in row["now"].items() if name != "waiting"}
        assert shown == in_projects()


def test_a_period_limits_the_page_the_api_the_command_and_the_exports(team, administrator, capsys):
    document = team.add(FISH)
    Revision.objects.update(created_at=datetime(2020, 4, 30, 23, 59, tzinfo=UTC))
    team.change(threshold=0.4, shares_phrases=True)
    post(team.owner, f"documents/{document}/analyse")
    team.work()
    revise(team, "鯖を読みました。", "本を読みました。")
    AcceptedRewrite.objects.create(owner=team.owner.user, scope=Document.objects.get().scope, old="鯖", new="本")
    april, since = {"from": "2020-04-01", "to": "2020-04-30"}, {"from": "2020-05-01"}
    for period, sentences, expressions, rewrites in ((april, 3, 1, 0), (since, 1, 0, 1)):
        found = get(administrator, "dashboard", **period)
        assert found["automatic"][0]["rows"][0]["everything"]["sentences"] == sentences
        assert (len(found["expressions"]), len(found["rewrites"])) == (expressions, rewrites)
        assert len(csv_rows(administrator.get("/dashboard/automatic.csv", period).getvalue())) == sentences
        assert f"automatic.csv?from={period['from']}" in administrator.get("/dashboard/", period).text
        call_command("dashboard", "--json", *(f"--{name}={day}" for name, day in period.items()))
        assert json.loads(capsys.readouterr().out) == found
    assert ">The period ends before it begins" in administrator.get("/dashboard/", since | {"to": "2020-01-01"}).text
    with pytest.raises(CommandError, match="Give a day as"):
        call_command("dashboard", "--to=03/04/2020")


def test_projects_with_one_name_can_be_told_apart(team, administrator, work):
    twins = [team, Team(work)]
    for each in twins:
        each.add("犬が走ります。")
    assert [row["label"] for _, row in automatic(administrator)] == [f"Mail (#{each.id})" for each in twins]
    rows = csv_rows(administrator.get("/dashboard/automatic.csv").getvalue())
    assert [row["project_id"] for row in rows] == [str(each.id) for each in twins]


def test_projects_with_one_name_are_in_the_order_of_their_numbers(db):
    for key, name in ((100, "mail"), (99, "Mail"), (7, "Zoo"), (101, "a")):
        Project.objects.create(pk=key, name=name, threshold=0.5, scope=Scope.objects.create())
    labels = acceptability._labels(Breakdown.PROJECT, [7, 100, 101, 99])
    assert list(labels.values()) == ["a", "Mail (#99)", "mail (#100)", "Zoo"]


def test_words_are_shown_only_to_members_or_when_an_owner_agrees(team, administrator, writer, work, capsys):
    team.add(FISH + "鯖缶を開けました。\n")
    checked(writer, work, "秘密の鯖です。" * 3, engine="deepl", measure="paper")
    scope = Document.objects.get().scope
    for old, times, where in (("鯖を読む", 3, scope), ("暗号名", 2, scope), ("秘密", 9, None)):
        AcceptedRewrite.objects.create(owner=writer.user, scope=where, old=old, new="別", times=times)

    def words():
        found = get(administrator, "dashboard")
        return {each["text"]: each["sentences"] for each in found["expressions"]}, [e["old"] for e in found["rewrites"]]

    call_command("dashboard")
    summary = administrator.get("/dashboard/summary.json").getvalue().decode()
    assert "鯖" not in capsys.readouterr().out + administrator.get("/dashboard/").text + summary
    assert words() == ({}, []) and json.loads(summary)["withheld"] == {"expressions": 4, "rewrites": 5}
    everything = ({"鯖を": 3, "鯖缶を": 1}, ["鯖を読む", "暗号名"])
    assert team.change(shares_phrases=True).json()["shares_phrases"] and words() == everything
    team.change(shares_phrases=False)
    assert words() == ({}, [])
    Project.objects.get().members.create(user=administrator.user, role="reviewer")
    assert words() == everything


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
    assert [len(get(administrator, "dashboard", to=day)["graded"]) for day in ("2026-04-29", "2026-04-30")] == [0, 3]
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
    assert "No sentence has been analysed here." in administrator.get("/dashboard/").text
