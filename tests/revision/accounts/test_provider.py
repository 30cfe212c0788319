"""Signing in through a real OpenID Connect provider on loopback."""

from urllib.parse import parse_qs, urlsplit

import httpx
import pytest
from django.test import Client
from oidc_provider_mock import run_server_in_thread

from revision.accounts import standing
from revision.accounts.models import Identity, User
from tests.revision.conftest import signed_in
from tests.servers import free_port

PASSWORD = "correct-horse-9"
pytestmark = pytest.mark.filterwarnings("ignore:get_jwt_config")  # of the provider's own code


@pytest.fixture(scope="module")
def http():
    with run_server_in_thread(require_client_registration=True, require_nonce=True) as server:
        url = f"http://localhost:{server.server_port}"
        with httpx.Client(base_url=url, trust_env=False, timeout=60) as http:
            yield http


@pytest.fixture(autouse=True)
def _provider(http, settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # for the provider, which has no TLS here
    ours = http.post("/oauth2/clients", json={"redirect_uris": ["http://testserver/accounts/oidc/callback/"]}).json()
    settings.ORIKAESHI_OIDC_ISSUER, settings.ORIKAESHI_OIDC_DOMAINS = str(http.base_url), ["example.org"]
    settings.ORIKAESHI_OIDC_CLIENT_ID, settings.ORIKAESHI_OIDC_CLIENT_SECRET = ours["client_id"], ours["client_secret"]


def approve(http, url, subject="1", **claims):
    """Sign in on the provider's page, and return where it sends the person back to."""
    http.put(f"/users/{subject}", json={"email": "hana@example.org", "email_verified": True} | claims)
    return http.post(url, data={"sub": subject}).headers["Location"]


def sign_in(http, wanted="/accounts/", **claims):
    client = Client()
    back = approve(http, client.get("/accounts/oidc/", {"next": wanted}).url, **claims)
    client.page = client.get(back, follow=True)
    client.name = client.page.context["user"].get_username()
    return client


def test_the_first_visit_makes_an_ordinary_account_that_later_ones_find(http):
    first = sign_in(http)
    assert (first.name, first.page.redirect_chain) == ("hana@example.org", [("/accounts/", 302)])
    again = sign_in(http, "//127.0.0.1/", email="renamed@Example.org")
    assert (again.name, again.page.redirect_chain) == ("hana@example.org", [("/", 302)])
    user = User.objects.get()
    assert not user.is_staff
    assert not user.has_usable_password()


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        ({"email": "hana@notexample.org"}, "not in a domain"),
        ({"email": "hana@example.org.example.net"}, "not in a domain"),
        ({"email_verified": False}, "has not verified"),
        ({"email_verified": "false"}, "has not verified"),
        ({"email_verified": None}, "has not verified"),
    ],
)
def test_only_a_verified_address_of_an_allowed_domain_gets_in(http, claims, reason):
    assert reason in sign_in(http, **claims).page.text
    assert not User.objects.exists()


def test_neither_a_name_nor_an_address_takes_over_an_account(http):
    User.objects.create_user("hana@example.org", password=PASSWORD, is_staff=True)
    User.objects.create_user("ken", "Ken@example.org", PASSWORD)
    assert sign_in(http).name == "hana@example.org-2"
    for claims in ({"subject": "2", "email": "ken@example.org"}, {"subject": "3"}):
        refused = sign_in(http, **claims)
        assert (refused.name, "already has this address" in refused.page.text) == ("", True)


def test_someone_connects_their_own_account_with_its_password(http):
    def connect(client):
        page = client.post("/accounts/oidc/connect/", {"password": PASSWORD})
        return client.get(approve(http, page.context["address"]), follow=True).text

    hana = signed_in("hana", password=PASSWORD)
    assert "not your password" in hana.post("/accounts/oidc/connect/", {"password": "guess"}).text
    assert "can now sign in" in connect(hana)
    assert "belongs to another account" in connect(signed_in("ken", password=PASSWORD))
    assert sign_in(http).name == "hana"


def test_suspension_holds(http):
    earlier = sign_in(http)
    standing.change(User.objects.get(), "suspend")
    for subject in ("1", "2"):
        refused = sign_in(http, subject=subject)
        assert (refused.name, "is suspended" in refused.page.text) == ("", True)
    standing.change(User.objects.get(), "reinstate")
    assert earlier.get("/").status_code == 302
    assert sign_in(http).name == "hana@example.org"


def test_an_answer_counts_once_and_only_in_the_browser_that_asked(http, client):
    url = client.get("/accounts/oidc/").url
    query = parse_qs(urlsplit(url).query)
    assert query["code_challenge_method"] == ["S256"]
    back = approve(http, url)
    assert "has expired" in Client().get(back, follow=True).text
    assert client.get(back).url == "/"
    assert "has expired" in client.get(back, follow=True).text
    url = (other := Client()).get("/accounts/oidc/").url
    with_old_nonce = url.replace(parse_qs(urlsplit(url).query)["nonce"][0], query["nonce"][0])
    assert "did not work" in other.get(approve(http, with_old_nonce), follow=True).text


def test_a_provider_that_refuses_or_is_down_gives_a_message(http, client, settings):
    denied = http.post(client.get("/accounts/oidc/").url, data={"action": "deny"}).headers["Location"]
    assert "cancelled" in client.get(denied, follow=True).text
    settings.ORIKAESHI_OIDC_CLIENT_SECRET = "wrong"
    assert "did not work" in sign_in(http).page.text
    settings.ORIKAESHI_OIDC_ISSUER = f"http://127.0.0.1:{free_port()}"
    assert "did not work" in client.get("/accounts/oidc/", follow=True).text
    assert not Identity.objects.exists()
