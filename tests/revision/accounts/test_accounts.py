from datetime import timedelta

from django.utils import timezone

from revision.accounts import invitations, throttle
from revision.accounts.models import ApiToken, Invitation, SignInAttempt, User

PASSWORDS = {"password1": "correct-horse-9", "password2": "correct-horse-9"}


def test_an_expired_sign_in_sends_the_whole_page_to_sign_in(client):
    response = client.post("/checks/", headers={"HX-Request": "true", "HX-Current-URL": "http://testserver/?a"})
    assert response["HX-Redirect"] == "/accounts/login/?next=/%3Fa"


def test_the_first_link_makes_an_administrator_once(client):
    older, link = invitations.invite_first_user(), invitations.invite_first_user()
    assert client.get(older).status_code == 404
    assert client.post(link, {"username": "hana", "password1": "short", "password2": "short"}).status_code == 200
    assert client.post(link, {"username": "hana", **PASSWORDS}).url == "/"
    assert client.get("/engines/").status_code == 200
    assert client.post(link, {"username": "second", **PASSWORDS}).status_code == 404
    assert invitations.invite_first_user() is None


def test_a_later_invitation_makes_an_ordinary_user_and_expires(client):
    client.post(invitations.invite(administrator=False), {"username": "ken", **PASSWORDS})
    assert not User.objects.get().is_staff
    link = invitations.invite(administrator=False)
    Invitation.objects.update(created_at=timezone.now() - timedelta(days=8))
    assert client.get(link).status_code == 404


def test_a_token_is_shown_once_and_works_until_its_owner_revokes_it(client, writer, colleague):
    secret = writer.post("/accounts/", {"name": "script"}).context["secret"]
    token = ApiToken.objects.get()
    assert secret not in writer.get("/accounts/").text + str(vars(token))

    def status():
        return client.get("/api/engines/", headers={"Authorization": f"Bearer {secret}"}).status_code

    colleague.post(f"/accounts/tokens/{token.pk}/revoke/")
    assert status() == 200
    writer.post(f"/accounts/tokens/{token.pk}/revoke/")
    assert status() == 401


def test_sign_in_is_throttled_for_a_name_until_the_attempts_are_old(client):
    for name in ("hana", "ken"):
        User.objects.create_user(name, password="correct-horse-9")

    def sign_in(name, password):
        return client.post("/accounts/login/", {"username": name, "password": password})

    for _ in range(throttle.MOST_ATTEMPTS):
        assert "Too many" not in sign_in("hana", "guess").text
    assert "Too many" in sign_in("hana", "correct-horse-9").text
    assert sign_in("ken", "correct-horse-9").status_code == 302
    SignInAttempt.objects.update(created_at=timezone.now() - timedelta(minutes=throttle.MINUTES))
    assert sign_in("hana", "correct-horse-9").status_code == 302


def test_an_administrator_suspends_and_reinstates_others_but_not_themselves(administrator, writer, client):
    headers = {"Authorization": f"Bearer {ApiToken(owner=writer.user).issue()}"}
    for change, statuses in [("suspend", (302, 401)), ("reinstate", (302, 200))]:
        administrator.post(f"/accounts/people/{writer.user.pk}/", {"change": change})
        assert (writer.get("/").status_code, client.get("/api/engines/", headers=headers).status_code) == statuses
    assert administrator.post(f"/accounts/people/{administrator.user.pk}/", {"change": "demote"}).status_code == 404
    assert "/accounts/join/" in administrator.post("/accounts/people/").text
