import re
from datetime import timedelta

import pytest
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from revision.accounts import invitations
from revision.accounts.models import ApiToken, Invitation, User

PASSWORDS = {"password1": "correct-horse-9", "password2": "correct-horse-9"}
PUBLIC = {"login", "join", "logout", "set-language", "healthz", "schema", "api-docs"}


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(pattern.pattern).strip("^$")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, path)
        else:
            path = re.sub(r"<uuid:\w+>|\(\?P<pk>[^)]*\)", "00000000-0000-0000-0000-000000000000", path)
            path = re.sub(r"\(\?P<\w+>([a-z_]+)\|[^)]*\)", r"\1", path)
            yield pattern.name, "/" + re.sub(r"\(\?P<[^)]*\)|<[\w:]+>", "1", path)


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_stranger_is_turned_away_from_every_route_but_the_public_ones(client, method):
    for name, path in routes():
        if name not in PUBLIC:
            response = getattr(client, method)(path)
            expected = (401, "") if path.startswith("/api/") else (302, "/accounts/login/")
            assert (response.status_code, response.get("Location", "").partition("?")[0]) == expected, path


def test_an_expired_sign_in_sends_the_whole_page_to_sign_in(client):
    response = client.post("/checks/", headers={"HX-Request": "true", "HX-Current-URL": "http://testserver/?a"})
    assert response["HX-Redirect"] == "/accounts/login/?next=/"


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
