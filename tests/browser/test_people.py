"""An administrator withdraws an invitation, and suspends and reinstates a colleague who is signed in."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import create_account


@pytest.mark.slow
def test_access_ends_when_the_administrator_says_so(browser, page):
    def invite(note):
        page.goto("/accounts/people/")
        page.get_by_label("Who is it for?").fill(note)
        page.get_by_role("button", name="Invite someone").click()
        return page.locator("#link").inner_text()

    def press(row, button):
        with page.expect_navigation():
            page.locator("form.row", has_text=row).get_by_role("button", name=button).click()

    def sign_in(tab):
        tab.get_by_label("Username").fill("leaver")
        tab.get_by_label("Password").fill("correct-horse-9")
        tab.get_by_role("button", name="Sign in").click()

    with browser.new_context() as laptop, browser.new_context() as phone:
        first, second = laptop.new_page(), phone.new_page()
        create_account(first, invite("A colleague"), "leaver")
        expect(first.locator("#message")).to_be_visible()
        mistaken = invite("A mistake")
        press("A mistake", "Revoke")
        assert second.goto(mistaken).status == 404

        press("leaver", "Suspend")
        second.get_by_role("link", name="Sign in").click()
        sign_in(second)
        expect(second.get_by_text("This account is suspended")).to_be_visible()
        press("leaver", "Reinstate")
        first.reload()
        sign_in(first)
        expect(first.locator("#message")).to_be_visible()
