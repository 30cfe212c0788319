"""Wrong passwords are counted for the sender that the configured proxy names, with the real web server."""

import threading
from contextlib import contextmanager

import httpx
import pytest
from django.core.wsgi import get_wsgi_application
from waitress import create_server

from revision.accounts import throttle
from revision.accounts.models import User
from revision.operations import proxy
from translation.errors import UserError


@contextmanager
def served():
    server = create_server(get_wsgi_application(), listen="127.0.0.1:0", threads=1, **proxy.server_options())
    threading.Thread(target=server.run, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.effective_port}"
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(server.close)


def signs_in(url, password, forwarded):
    secret = "a" * 32
    headers = {"X-Forwarded-For": forwarded, "Cookie": f"orikaeshi_csrf={secret}"}
    fields = {"username": "hana", "password": password, "csrfmiddlewaretoken": secret}
    response = httpx.post(f"{url}/accounts/login/", data=fields, headers=headers, trust_env=False, timeout=60)
    assert response.status_code in (200, 302)
    return response.status_code == 302


@pytest.mark.parametrize(
    ("trusted", "guesser", "is_told_apart"),
    [
        ("127.0.0.1", "198.51.100.{}, 192.0.2.1", True),  # only the last entry is the proxy's
        ("127.0.0.1", "2001:db8::{}", True),
        ("", "192.0.2.{}", False),
        ("127.0.0.2", "192.0.2.{}", False),
    ],
)
def test_only_the_configured_proxy_is_believed(settings, trusted, guesser, is_told_apart):
    settings.ORIKAESHI_PROXY = trusted
    User.objects.create_user("hana", password="correct-horse-9")
    with served() as url:
        for number in range(throttle.MOST_ATTEMPTS):
            assert not signs_in(url, "guess", guesser.format(number))
        assert not signs_in(url, "correct-horse-9", guesser.format(99))
        assert signs_in(url, "correct-horse-9", "203.0.113.7") == is_told_apart


def test_a_proxy_that_is_no_address_is_refused(settings):
    settings.ORIKAESHI_PROXY = "*"
    with pytest.raises(UserError, match="one IP address"):
        proxy.server_options()
