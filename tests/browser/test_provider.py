"""A browser reaches the OpenID Connect provider and comes back, although our forms may lead to no other site."""

import httpx
import pytest
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from tests.browser.conftest import join, open_page
from tests.processes import Server


@pytest.mark.slow
def test_a_person_connects_their_account_and_then_signs_in_without_a_password(browser, tmp_path, monkeypatch):
    monkeypatch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")  # for the provider, which has no TLS here
    with run_server_in_thread() as provider:
        issuer = f"http://localhost:{provider.server_port}"
        claims = {"email": "hana@example.org", "email_verified": True}
        httpx.put(f"{issuer}/users/1", json=claims, trust_env=False, timeout=60)
        options = {"ISSUER": issuer, "CLIENT_ID": "ours", "CLIENT_SECRET": "secret", "DOMAINS": "Example.org"}
        variables = {f"ORIKAESHI_OIDC_{name}": value for name, value in options.items()}
        with (
            Server(tmp_path, "--no-worker", no_proxy="localhost", **variables) as server,
            open_page(browser, server, join(browser, server)) as page,
        ):
            # The provider's page would fetch its styles from the internet.
            page.route(lambda url: not url.startswith((issuer, server.url)), lambda route: route.abort())

            def approve():
                page.locator("input[name=sub]").fill("1")
                page.locator("input[name=sub]").press("Enter")

            page.goto("/accounts/")
            page.get_by_role("link", name="Connect your organisation's account").click()
            page.get_by_label("Your password here").fill("correct-horse-9")
            page.get_by_role("button", name="Sign in with your organisation").click()
            approve()
            expect(page.get_by_text("You can now sign in with")).to_be_visible()
            page.get_by_role("button", name="Sign out").click()
            page.wait_for_url("**/login/")
            page.goto("/accounts/people/")
            page.get_by_role("link", name="Sign in with your organisation").click()
            approve()
            expect(page.get_by_role("heading", name="People")).to_be_visible()
