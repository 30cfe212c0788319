"""The README's picture: a checked message, with the rewrites of one underline."""

from playwright.sync_api import expect

from recipes.screenshots.visitors import Visitor

MESSAGE = "資料は https://wiki.example.com/q3 にあります。\n納期は目と鼻の先です。"


def follow(writer: Visitor) -> None:
    page = writer.page
    page.goto("/")
    writer.look("check-empty")
    page.locator("#message").fill(MESSAGE)
    page.get_by_role("button", name="Check", exact=True).click()
    page.locator(".sentence", has_text="目と鼻の先").locator("mark[role=button]").first.wait_for()
    writer.wait_for_check()
    page.locator(".sentence", has_text="目と鼻の先").locator("mark[role=button]").first.click()
    expect(page.locator("#popover .offer").first).to_be_visible()
    writer.picture("screenshot", page.locator(".masthead"), page.locator("#popover"))
