from datetime import timedelta

from django.test import Client
from django.utils import timezone

from revision.accounts.models import User
from revision.engines.models import ConfiguredEngine
from revision.projects.models import Document, Invitation
from tests.revision.projects.conftest import Team, get, post

ACCOUNT = {"username": "ben", "password1": "correct-horse-9", "password2": "correct-horse-9"}


def test_a_link_makes_an_account_and_a_member_once(team, client):
    link = post(team.owner, f"{team.path}/invitations", role="reader", language="en").json()["link"]
    team.owner.post(link)  # an owner who tries it stays one, and does not use it up
    assert client.post(link, ACCOUNT).url == f"/projects/{team.id}/"
    members = get(client, f"{team.path}/members")["results"]
    assert [(each["username"], each["role"]) for each in members] == [("owner", "owner"), ("ben", "reader")]
    assert Client().post(link, ACCOUNT | {"username": "eve"}).status_code == 404
    assert not User.objects.get(username="ben").is_staff


def test_a_link_expires_and_can_be_revoked(team, client):
    old, revoked = (post(team.owner, f"{team.path}/invitations", role="owner").json() for _ in range(2))
    Invitation.objects.filter(pk=old["id"]).update(created_at=timezone.now() - timedelta(days=8))
    team.owner.delete(f"/api/{team.path}/invitations/{revoked['id']}/")
    assert [client.get(each["link"]).status_code for each in (old, revoked)] == [404, 404]


def test_a_project_keeps_an_owner_and_a_removed_member_keeps_nothing(team, worst):
    reviser = team.member("reviser")
    team.act(reviser, "assign", [worst], assignee="reviser")
    check = post(reviser, f"sentences/{worst['id']}/checks", text=worst["text"], language="en").json()
    assert check["state"] == "done"
    owner, member = (
        f"/api/{team.path}/members/{each['id']}/" for each in get(reviser, f"{team.path}/members")["results"]
    )
    assert team.owner.delete(owner).status_code == 400
    assert team.owner.put(owner, {"role": "reader"}, content_type="application/json").status_code == 400
    team.owner.delete(member)
    assert reviser.get(check["url"]).status_code == 404 and team.queue()[0]["assignee"] is None


def test_a_project_can_forbid_sending_text_away_even_if_its_engine_is_changed_to(team, deepl):
    assert "sends text to another server" in team.change(keeps_text_here=True).text
    local = ConfiguredEngine.objects.create(
        name="ours", kind="directed", first="local", second="local", languages=["ja", "en"]
    )
    assert team.change(keeps_text_here=True, engines={"en": "ours"}).status_code == 200
    local.second = "deepl"
    local.save()
    assert get(team.owner, f"documents/{team.add()}")["problem"]["code"] == "forbidden"
    assert not deepl.requests


def test_the_glossary_reaches_the_engine_and_the_detector(team):
    team.change(engines={"en": "local"}, measure="meaning")
    post(team.owner, f"{team.path}/terms", text="稟議書", translations={"en": "approval request"})
    post(team.owner, f"{team.path}/terms", text="ぽんぽこ")
    team.add("私は稟議書を書きました。\n私はぽんぽこを買いました。")
    fixed, kept = (each["translations"][0]["analysis"] for each in team.queue(order="document"))
    assert "approval request" in fixed["translation"] and "稟議書" in fixed["back_translation"]
    assert "ぽんぽこ" in kept["translation"]
    assert not [flag for each in (fixed, kept) for flag in each["flagged"] if flag["start"] <= 3 < flag["end"]]


def test_a_rewrite_that_one_member_accepted_is_offered_to_the_others_only(team, worst):
    def offered(team, client):
        sentence = team.queue()[0]
        check = post(client, f"sentences/{sentence['id']}/checks", text=sentence["text"], language="en").json()
        client.post(f"{check['url']}sentences/0/rewrites/")
        team.work()
        return [
            each["text"]
            for each in client.get(f"{check['url']}sentences/0/rewrites/").json()["suggestions"]
            if each["origin"] == "accepted"
        ]

    elsewhere = Document.objects.get(pk=team.add("鳥が飛びます。"))
    team.owner.user.accepted_rewrites.create(scope=elsewhere.scope, old="鯖", new="雑誌")
    assert offered(team, team.member("reviser")) == ["雑誌を読みました。"]
    other = Team(team.work)
    other.add()
    assert offered(other, other.owner) == []
