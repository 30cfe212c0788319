import re

import pytest
from django.test import Client

from revision.accounts.models import ApiToken, Identity, Invitation, User
from revision.clients.models import Address
from revision.studies.models import Study
from tests.revision.conftest import signed_in
from tests.revision.projects.conftest import engine, post, team  # noqa: F401

PASSWORD = "correct-horse-9"


def change(administrator, user, name):
    administrator.post(f"/accounts/people/{user.pk}/", {"change": name})


def sign_in(name, password=PASSWORD):
    client = Client()
    return client, client.post("/accounts/login/", {"username": name, "password": password})


def test_reinstating_revives_no_sign_in_and_a_second_press_ends_none(administrator):
    hana = User.objects.create_user("hana", password=PASSWORD)
    laptop, _ = sign_in("hana")
    change(administrator, hana, "suspend")
    assert "is suspended" in sign_in("hana")[1].text
    assert "suspended" not in sign_in("hana", "guess")[1].text
    change(administrator, hana, "reinstate")
    assert laptop.get("/").status_code == 302
    phone, _ = sign_in("hana")
    change(administrator, hana, "reinstate")
    assert phone.get("/").status_code == 200


def test_invitations_are_listed_and_withdrawn_with_those_of_projects(administrator, team, client, settings):  # noqa: F811
    of_project = post(team.owner, f"{team.path}/invitations", role="reader").json()["link"]
    settings.ORIKAESHI_URL = "https://orikaeshi.example.org"
    link = administrator.post("/accounts/people/", {"note": "Ken in sales"}).context["link"]
    assert link.startswith("https://orikaeshi.example.org/accounts/join/")
    page = administrator.get("/accounts/people/").text
    assert "Ken in sales" in page
    assert link not in page
    buttons = re.findall(r'action="(\S+/withdraw/)"', page)
    for invitation, button in zip([link, of_project], buttons, strict=True):
        assert team.owner.post(button).status_code == 403
        assert client.get(invitation).status_code == 200
        assert "has been withdrawn" in administrator.post(button, follow=True).text
        assert client.get(invitation).status_code == 404
        assert "already been used" in administrator.post(button, follow=True).text


@pytest.mark.parametrize("name", ["suspend", "demote"])
def test_a_former_administrator_s_invitations_end(administrator, name):
    former = signed_in("former", is_staff=True)
    for each in (former, administrator):
        each.post("/accounts/people/")
    change(administrator, former.user, name)
    assert Invitation.objects.get().author == administrator.user


def test_each_person_gets_the_menu_that_they_need(team, writer, administrator):  # noqa: F811
    def extras(client):
        menu = re.search(r"<nav.*?</nav>", client.get("/accounts/").text, re.DOTALL)[0]
        return {name.strip() for name in re.findall(r">([\w ]+)</a>", menu)} - {"Check", "Projects", "To do", "Account"}

    reader, tools = team.member("reader"), {"Memories", "Compare", "Studies", "Evaluations"}
    assert extras(reader) == set()
    assert extras(team.member("reviewer")) == {"Memories", "Compare"}
    assert extras(team.owner) == extras(writer) == tools
    assert extras(administrator) == tools | {"Dashboard", "Engines"}
    assert 'href="/studies/"' in reader.get("/accounts/").text
    assert "not in your menu" not in writer.get("/accounts/").text
    post(reader, "studies", name="Mine")
    assert Study.objects.get().owner == reader.user
    assert extras(reader) == {"Studies"}


def test_a_link_from_people_resets_a_password_while_its_maker_is_an_administrator(administrator, writer, client):
    def link(maker):
        return maker.post(f"/accounts/people/{writer.user.pk}/password-link/").context["link"]

    former = signed_in("former", is_staff=True)
    theirs = link(former)
    change(administrator, former.user, "demote")
    assert client.get(theirs).status_code == 404
    older, newer = link(administrator), link(administrator)
    assert client.get(older).status_code == 404
    assert client.post(newer, {"new_password1": PASSWORD, "new_password2": PASSWORD}).url == "/"
    assert sign_in("writer")[1].status_code == 302
    assert (writer.get("/").status_code, client.get(newer).status_code) == (302, 404)


def test_a_reset_by_link_ends_every_other_way_in_and_says_so(administrator, team, client):  # noqa: F811
    user = team.owner.user
    User.objects.filter(pk=user.pk).update(email="stranger@example.org")
    Identity.objects.create(user=user, issuer="https://login.example.org", subject="stranger")
    token, address = ApiToken(owner=user).issue(), Address(owner=user).issue()
    others_token = ApiToken(owner=administrator.user).issue()
    invitation = post(team.owner, f"{team.path}/invitations", role="owner").json()["link"]

    def statuses():
        by_token = (
            Client().get("/api/projects/", headers={"Authorization": f"Bearer {each}"})
            for each in (others_token, token)
        )
        return [
            each.status_code for each in (*by_token, Client().get(f"/lt/{address}/v2/check"), Client().get(invitation))
        ]

    before = statuses()
    link = administrator.post(f"/accounts/people/{user.pk}/password-link/").context["link"]
    page = client.post(link, {"new_password1": PASSWORD, "new_password2": PASSWORD}, follow=True).text
    assert (before, statuses()) == ([200, 200, 400, 200], [200, 401, 403, 404])
    user.refresh_from_db()
    assert (user.email, user.identities.count()) == ("", 0)
    for words in ("API tokens", "personal addresses", "disconnected", "invitations and", "mail address has been"):
        assert words in page
