import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from detection.detector import Detector
from revision.checks.models import AcceptedRewrite, CheckedSentence
from revision.projects.attention import total
from revision.projects.models import Document
from tests.revision.projects.conftest import attention, get, post


def revise(client, sentence, text, base=0, **fields):
    return post(client, f"sentences/{sentence['id']}/revisions", text=text, base=base, **fields)


def correct(client, sentence, text, base=0, language="en", **fields):
    return post(client, f"sentences/{sentence['id']}/corrections", language=language, text=text, base=base, **fields)


def now(team, sentence):
    return get(team.owner, f"sentences/{sentence['id']}")


def test_the_queue_is_worst_first_and_can_be_filtered_and_searched(team, worst):
    reviser = team.member("reviser")
    assert (worst["text"], worst["score"], worst["state"]) == ("鯖を読みました。", 0, "open")
    assert team.texts(order="document") == ["猫を見ました。", "鯖を読みました。", "犬が走ります。"]
    team.act(team.owner, "assign", [worst], assignee="reviser")
    correct(reviser, worst, "100% mackerel")
    assert team.texts(q="犬") == ["犬が走ります。"] and team.texts(q="%") == []
    assert team.texts(q="0% MACK", within="en") == team.texts(assignee="reviser") == [worst["text"]]
    assert len(team.texts(assignee="(nobody)")) == 2 and team.texts(state="approved") == []
    assert team.texts(state="revised") == [worst["text"]]


def test_next_goes_through_the_queue_and_round(team, worst):
    order = [each["id"] for each in team.queue()]
    following = [team.owner.get(f"/projects/sentences/{each}/?state=open").context["following"] for each in order]
    assert following == [*order[1:], order[0]]


def test_history_keeps_author_difference_score_and_suggestion_and_any_revision_can_be_restored(team, worst):
    revise(team.member("reviser"), worst, "本を読みました。", suggestion="synonym")
    team.work()
    assert (now(team, worst)["state"], now(team, worst)["score"]) == ("revised", 1)
    post(team.owner, f"sentences/{worst['id']}/restore", number=0, base=1)
    restored, revised, first = get(team.owner, f"sentences/{worst['id']}/revisions")["results"]
    assert (restored["revision"]["text"], restored["revision"]["restored_from"]) == (worst["text"], 0)
    assert [(each["kind"], each["text"]) for each in revised["changes"]][:2] == [("removed", "鯖"), ("added", "本")]
    assert [revised["revision"][key] for key in ("author", "suggestion", "scores")] == ["reviser", "synonym", {"en": 1}]
    assert first["revision"]["scores"] == {"en": 0}


def test_the_second_of_two_editors_sees_both_texts_and_chooses(team, worst):
    second, path = team.member("reviser"), f"/projects/sentences/{worst['id']}/save/"
    revise(team.owner, worst, "本を読みました。")
    assert revise(second, worst, "新聞を読みました。").status_code == 409
    page = second.post(path, {"wording": "新聞を読みました。", "was-wording": worst["text"], "base": 0})
    assert page.status_code == 409 and all(text in page.text for text in ("本を読み", "新聞を読み", "Save mine"))
    second.post(path, {"wording": "新聞を読みました。", "was-wording": "本を読みました。", "base": 1})
    history = get(second, f"sentences/{worst['id']}/revisions")["results"]
    assert [step["revision"]["text"][0] for step in history] == ["新", "本", "鯖"]


def test_a_slow_analysis_never_lands_on_a_newer_revision(team, worst, monkeypatch):
    revise(team.owner, worst, "本を読みました。")
    analyze = Detector.analyze

    def overtaken(detector, units):
        monkeypatch.undo()
        revise(team.owner, worst, "鯖を買いました。", base=1)
        team.work()
        return analyze(detector, units)

    monkeypatch.setattr(Detector, "analyze", overtaken)
    team.work()
    assert (now(team, worst)["score"], now(team, worst)["translations"][0]["analysis"]["text"]) == (
        0,
        "鯖を買いました。",
    )


def test_no_machine_output_replaces_a_correction(team, worst):
    reviewer = team.member("reviewer")
    first = correct(reviewer, worst, "I fudged it.").json()["translations"][0]["correction"]
    assert correct(team.owner, worst, "Mine.").status_code == 409
    revise(team.owner, worst, "本を読みました。")
    team.change(threshold=0.6)
    post(team.owner, f"documents/{worst['document']}/analyse")
    team.work()
    [english] = now(team, worst)["translations"]
    assert (english["text"], english["is_outdated"]) == ("I fudged it.", True)
    assert attention(reviewer) == {"outdated": 1, "review": 1}
    assert "save it again" in team.export(worst["document"], "en")
    [english] = correct(reviewer, worst, "", base=1, replaces=first).json()["translations"]
    assert english["text"] == english["analysis"]["translation"]


def test_only_the_text_that_the_reviewer_saw_is_approved_and_a_change_takes_that_back(team, worst):
    reviewer, seen = team.member("reviewer"), team.queue()
    revise(team.owner, worst, "本を読みました。")
    assert team.act(reviewer, "approve", seen).json() == {
        "changed": 2,
        "left": [{"id": worst["id"], "reason": "changed"}],
    }
    assert team.texts(state="revised") == ["本を読みました。"]
    assert now(team, seen[1])["approver"] == "reviewer"
    assert correct(team.owner, seen[1], "Changed.").json()["state"] == "revised"


def test_with_several_targets_the_worst_decides(team, worst):
    team.change(engines={"en": "deepl", "fr": "deepl"})
    post(team.owner, f"documents/{worst['document']}/analyse")
    team.work()
    assert [each["analysis"]["score"] for each in now(team, worst)["translations"]] == [0, 0]
    assert correct(team.owner, worst, "Right.").json()["score"] == 0
    team.change(engines={"en": "deepl"})
    assert (now(team, worst)["score"], team.texts(show="flagged")) == (None, [])


def test_another_engine_makes_results_stale_but_what_was_approved_keeps_its_translation(team, worst):
    team.act(team.owner, "approve", [worst])
    assert team.texts(show="stale") == []
    team.change(engines={"en": "local"})
    assert len(team.texts(show="stale")) == 3 and "Stale</span>" in team.owner.get(f"/projects/{team.id}/queue/").text
    post(team.owner, f"documents/{worst['document']}/analyse")
    team.work()
    results = {each["text"][0]: each["translations"][0] for each in team.queue()}
    assert "cat" in results["猫"]["text"] and not results["猫"]["is_stale"]
    assert results["鯖"]["text"] == worst["translations"][0]["text"]


def test_a_comment_underlines_the_words_that_were_meant(team):
    team.add("𠮷田の猫と猫です。")
    path = f"sentences/{team.queue()[0]['id']}/comments"
    comment = post(team.member("reviewer"), path, base=0, words="猫", start=5, text="<b>Which?</b>").json()
    assert (comment["start"], comment["end"], attention(team.owner)) == (5, 6, {"commented": 1})
    page = team.owner.get(f"/projects/sentences/{comment['sentence']}/").text
    assert '猫と<mark class="noted">猫</mark>' in page and "&lt;b&gt;Which?" in page
    assert post(team.owner, path, base=0, words="犬").status_code == 400
    post(team.owner, f"comments/{comment['id']}/resolve")
    assert attention(team.owner) == {}


@pytest.mark.parametrize(
    "page",
    [
        "/projects/{team.id}/queue/",
        "/api/{team.path}/sentences/",
        "/projects/to-do/",
        "/projects/documents/{document}/read/",
    ],
)
def test_the_number_of_queries_does_not_grow(team, page):
    def queries(sentences):
        document = team.add("".join(f"{number}番の鯖です。\n" for number in range(sentences)))
        team.act(team.owner, "assign", team.queue(), assignee="owner")
        with CaptureQueriesContext(connection) as captured:
            assert team.owner.get(page.format(team=team, document=document)).status_code == 200
        return len(captured)

    assert queries(2) == queries(8)


def test_a_rewrite_taken_by_api_counts_as_accepted_once_and_only_if_it_was_offered(team, worst):
    check = post(team.owner, f"sentences/{worst['id']}/checks", text=worst["text"], language="en").json()
    offer = {"text": "本を読みました。", "origin": "synonym", "start": 0, "end": 1, "replacement": "本"}
    CheckedSentence.objects.get(parent=check["id"]).follow_ups.create(
        kind="rewrites", result=[offer | {"is_choice": False}]
    )
    revise(team.owner, worst, "新聞を読みました。", suggestion="synonym")
    assert not AcceptedRewrite.objects.exists()
    for base in (1, 2):
        assert revise(team.owner, worst, offer["text"], base, suggestion="synonym").status_code == 200
    counted = AcceptedRewrite.objects.values_list("old", "new", "times", "scope")
    assert list(counted) == [("鯖", "本", 1, Document.objects.get().scope_id)]


def test_the_badge_costs_a_page_two_queries_and_the_to_do_page_counts_once(team, worst, django_assert_num_queries):
    revise(team.owner, worst, "本を読みました。")
    with django_assert_num_queries(2):
        assert total(team.owner.user) == 1
    with CaptureQueriesContext(connection) as queries:
        assert '<span class="badge best">1</span></a>' in team.owner.get(reverse("to-do")).text
    assert sum("AS heap" in query["sql"] for query in queries) == 1
