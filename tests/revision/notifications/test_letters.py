from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from revision.accounts import links, standing
from revision.accounts.models import AccountLink, User
from revision.jobs.models import Turn
from revision.notifications.models import Letter
from tests.revision.conftest import signed_in
from tests.revision.notifications.conftest import PASSWORD

NEW = {"new_password1": "another-horse-7", "new_password2": "another-horse-7"}


@pytest.fixture
def hana():
    return signed_in("hana", password=PASSWORD, email="hana@example.org")


def forget(name, **request):
    return Client().post("/accounts/forgotten/", {"username": name}, follow=True, **request).text


def test_a_mailed_link_resets_the_password_once_and_ends_other_sign_ins(smtp, hana, work, client, settings):
    settings.ORIKAESHI_URL = "https://orikaeshi.example.org"
    assert "on its way" in forget("nobody")
    assert "on its way" in forget("HANA@example.org")
    assert not smtp.mails  # the page waits for no mail server
    work()
    [mail] = smtp.mails
    assert mail["To"] == "hana@example.org"
    assert smtp.link().startswith("https://orikaeshi.example.org/accounts/reset/")
    assert client.get(smtp.link()).status_code == client.get(smtp.link()).status_code == 200
    assert client.post(smtp.link(), {"new_password1": "a", "new_password2": "a"}).status_code == 200
    assert client.post(smtp.link(), NEW).url == "/"
    assert (client.get("/").status_code, hana.get("/").status_code) == (200, 302)
    assert User.objects.get().check_password("another-horse-7")
    assert Client().post(smtp.link(), NEW).status_code == 404


@pytest.mark.parametrize("event", ["an hour", "a new password", "a new address", "a suspension"])
def test_a_mailed_link_ends(smtp, hana, work, client, event):
    forget("hana")
    work()
    assert client.get(smtp.link()).status_code == 200
    if event == "an hour":
        AccountLink.objects.update(expires_at=AccountLink.objects.get().expires_at - timedelta(hours=1))
    elif event == "a new password":
        hana.post("/accounts/password/", {"old_password": PASSWORD, **NEW})
    elif event == "a new address":
        links.set_address(hana.user, "new@example.org")
    else:
        for change in ("suspend", "reinstate"):
            standing.change(hana.user, change)
    assert client.post(smtp.link(), NEW).status_code == 404


def test_no_link_goes_to_the_suspended_or_to_one_who_has_no_password(smtp, work):
    User.objects.create_user("gone", "gone@example.org", PASSWORD, is_active=False)
    User.objects.create_user("provided", "provided@example.org")
    assert all("on its way" in forget(name) for name in ("gone", "provided"))
    work()
    assert not smtp.mails


def test_asking_again_and_again_floods_no_mailbox(smtp, hana, work):
    for _ in range(10):
        assert "on its way" in forget("hana")
        work()
    assert len(smtp.mails) == 3
    assert "too many" in forget("nobody")


def test_a_letter_outlasts_a_dead_mail_server(smtp, hana, work, client):
    with smtp.down():
        forget("hana", headers={"Accept-Language": "ja"})
        work()
    assert Letter.objects.get().language == "ja"
    AccountLink.objects.update(expires_at=timezone.now() - timedelta(hours=2))
    links.expire()
    Turn.objects.update(due_at=timezone.now())
    work()
    assert client.get(smtp.link()).status_code == 200
    assert not Letter.objects.exists()


def test_an_address_counts_once_its_owner_confirms_it(smtp, hana, colleague, work):
    def address():
        return User.objects.get(username="hana").email

    assert "not your password" in hana.post("/accounts/mail/", {"address": "new@example.org", "password": "x"}).text
    hana.post("/accounts/mail/", {"address": "new@example.org", "password": PASSWORD})
    work()
    assert [mail["To"] for mail in smtp.mails] == ["new@example.org"]
    assert colleague.post(smtp.link()).status_code == 404
    assert hana.get(smtp.link().replace("/address/", "/reset/")).status_code == 404
    assert hana.get(smtp.link()).status_code == 200
    assert address() == "hana@example.org"
    hana.post(smtp.link())
    assert address() == "new@example.org"
    hana.post("/accounts/mail/remove/")
    assert address() == ""
