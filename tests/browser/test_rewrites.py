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
