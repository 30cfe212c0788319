"""What an approval applies to, and who hears of what."""

from revision.projects.models import Membership
from tests.revision.projects.conftest import attention, get, post
from tests.revision.projects.sentences.test_sentences import correct, now, revise


def left(response):
    return [each["reason"] for each in response.json()["left"]]


def comment(client, sentence, text):
    return post(client, f"sentences/{sentence['id']}/comments", base=0, text=text).json()


def test_a_translation_that_the_reviewer_has_not_seen_is_not_approved(team, worst):
    reviewer, bare = team.member("reviewer"), {"id": worst["id"], "revision": 0}
    corrected = correct(team.member("reviser"), worst, "Unseen.").json()
    assert left(team.act(reviewer, "approve", [worst])) == left(team.act(reviewer, "approve", [bare])) == ["changed"]
    assert left(team.act(reviewer, "reopen", [worst])) == ["changed"]
    assert left(team.act(reviewer, "approve", [corrected])) == []
    correct(reviewer, worst, "My own.", replaces=corrected["translations"][0]["correction"])
    assert left(team.act(reviewer, "approve", [bare])) == []


def test_nothing_is_approved_without_a_translation_of_its_present_text(team, worst):
    untranslated = revise(team.owner, worst, "鯖を買いました。").json()
    assert left(team.act(team.owner, "approve", [untranslated])) == ["untranslated"]
    team.work()
    assert left(team.act(team.owner, "approve", [untranslated])) == ["changed"]
    correct(team.owner, worst, "I bought it.", base=1)
    outdated = revise(team.owner, worst, "鯖を売りました。", base=1).json()
    assert left(team.act(team.owner, "approve", [outdated])) == ["outdated"]


def test_a_translation_into_a_new_language_takes_the_approval_back(team, worst):
    team.act(team.owner, "approve", [worst])
    team.change(engines={"en": "deepl", "fr": "deepl"})
    post(team.owner, f"documents/{worst['document']}/analyse")
    team.work()
    assert (now(team, worst)["state"], now(team, worst)["approver"]) == ("revised", None)


def test_coming_back_to_the_text_that_was_corrected_makes_the_correction_current(team, worst):
    correct(team.owner, worst, "I fudged it.")
    assert revise(team.owner, worst, "本を読みました。").json()["translations"][0]["is_outdated"]
    post(team.owner, f"sentences/{worst['id']}/restore", number=0, base=1)
    team.work()
    assert "I fudged it." in team.export(worst["document"], "en")
    assert now(team, worst)["score"] is None and "outdated" not in attention(team.owner)


def test_each_step_reaches_the_next_person(team, worst):
    reviser, reviewer = team.member("reviser"), team.member("reviewer")
    people = [reviser, reviewer, team.member("reviser", "another"), team.member("reviewer", "uninvolved")]
    asked, review = {"commented": 1}, {"review": 1}

    comment(reviewer, worst, "Which fish?")
    assert list(map(attention, people)) == [asked, {}, asked, {}]
    comment(reviser, worst, "Mackerel.")
    assert list(map(attention, people)) == [asked, asked, {"commented": 2}, {}]
    corrected = correct(reviser, worst, "I fudged it.").json()
    assert (attention(reviewer), attention(people[3])) == (asked | review, review)
    for _ in range(2):
        team.act(reviewer, "approve", [corrected])
    assert list(map(attention, people)) == [{}] * 4
    team.act(reviewer, "reopen", [corrected])
    assert list(map(attention, people)) == [{"reopened": 1}, {}, {}, {}]
    team.owner.delete(f"/api/{team.path}/members/{Membership.objects.get(user=reviser.user).pk}/")
    assert attention(people[2]) == {"reopened": 1}
    revise(people[2], worst, "本を読みました。")
    assert attention(people[2]) == {}
    reviews = get(reviewer, f"sentences/{worst['id']}/reviews")["results"]
    assert [(each["decision"], each["author"]) for each in reviews] == [
        ("approved", "reviewer"),
        ("reopened", "reviewer"),
    ]


def test_an_approval_resolves_only_the_comments_that_were_on_its_page(team, worst):
    reviser = team.member("reviser")
    shown, _later = comment(reviser, worst, "Shown"), comment(reviser, worst, "Later")
    fields = {"base": 0, "digest": worst["digest"], "last_comment": shown["id"], "do": "approve", "text": "Mine"}
    team.owner.post(f"/projects/sentences/{worst['id']}/save/", fields)
    comments = get(reviser, f"sentences/{worst['id']}/comments")["results"]
    assert [each["text"] for each in comments if not each["is_resolved"]] == ["Later", "Mine"]
    assert now(team, worst)["state"] == "approved"


def test_the_whole_of_a_long_heap_can_be_reached(team):
    team.add("".join(f"{number}番の猫です。\n" for number in range(23)))
    team.act(team.owner, "assign", team.queue(), assignee="owner")
    assert 'href="?kind=assigned">Show all 23' in team.owner.get("/projects/to-do/").text
    assert team.owner.get("/projects/to-do/?kind=assigned").text.count("番の猫です") == 23
    assert [len(get(team.owner, "attention", page=page)[0]["first"]) for page in (1, 2)] == [20, 3]
