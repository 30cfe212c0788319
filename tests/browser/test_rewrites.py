from playwright.sync_api import expect

from tests.browser.conftest import check, wait_for_result

TEXT = "😀おはようございます。榎本さん、稟議が通ったら発注します。"


def test_a_card_gives_rewrites_of_its_sentence_and_of_the_selected_words(page):
    check(page, TEXT)
    card = page.locator(".sentence", has_text="稟議")
    card.get_by_role("button", name="Rewrites").click()
    expect(page.locator("#popover .offer").first).to_contain_text("Enomoto")
    page.keyboard.press("Escape")

    page.locator("#message").evaluate("box => { box.focus(); box.setSelectionRange(17, 19); }")
    card.get_by_role("button", name="Rewrite “稟議”").click()
    expect(page.locator("#popover q")).to_have_text("稟議")
    offer = page.locator("#popover .offer").first
    expect(offer).to_contain_text("承認")
    expect(page.locator("#popover")).not_to_contain_text("Enomoto")
    offer.click()
    expect(page.locator("#message")).not_to_have_value(TEXT)
    wait_for_result(page)
    assert page.locator("#message").input_value().startswith("😀おはようございます。榎本さん、社内")


def test_a_click_far_from_open_rewrites_reaches_its_link(page):
    page.set_viewport_size({"width": 1100, "height": 400})
    check(page, TEXT)
    page.locator(".sentence", has_text="稟議").get_by_role("button", name="Rewrites").click()
    expect(page.locator("#popover")).to_be_focused()
    page.get_by_role("link", name="Projects").click()
    expect(page.get_by_role("heading", name="New project")).to_be_visible()
