import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import check, wait_for_result
from tests.revision.checks.test_second_opinions import MESSAGE, QUESTION, error, saying
from tests.standins import KEY, STAND_INS


def picture(page, name):
    if folder := os.environ.get("TEST_SCREENSHOTS"):
        for width in (390, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)


@pytest.mark.slow
def test_a_chat_model_is_added_asked_and_its_rewrite_applied(page):
    with STAND_INS["openai"]() as chat:
        chat.flavour, chat.judge = "reasoning", saying([error("結構")], [QUESTION], ["お茶はいりません。"])
        page.goto("/engines/add/openai/new/")
        for name, value in {"name": "gpt", "url": chat.url, "key": KEY, "model": chat.model, "languages": "?"}.items():
            page.locator(f"#id_{name}").fill(value)
        page.get_by_role("button", name="Save and test").click()
        page.get_by_text("The key that you typed is remembered").wait_for()
        picture(page, "engine-form")
        page.locator("#id_languages").fill("ja, en")
        page.get_by_role("button", name="Save and test").click()
        try:
            expect(page.locator("#engine-gpt .works")).to_be_visible()
            page.goto("/")
            check(page, MESSAGE)
            panel = page.locator("#second-opinion")
            expect(panel).to_contain_text("Text is sent to 127.0.0.1")
            picture(page, "opinion-button")
            panel.get_by_role("button").click()
            expect(panel).to_contain_text("Do you accept?")
            picture(page, "opinion")
            panel.get_by_role("button", name="お茶はいりません。").first.click()
            expect(page.locator("#message")).to_have_value("お茶はいかがですか。お茶はいりません。")
            wait_for_result(page)

            # As the measure, it needs no button.
            page.get_by_role("button", name="Options").click()
            page.locator("#measure").select_option("chat")
            check(page, MESSAGE)
            expect(panel).to_contain_text("It reads as")
            expect(page.locator(".sentence.failed")).to_contain_text("結構です。")
        finally:
            page.goto("/engines/")
            page.on("dialog", lambda dialog: dialog.accept())
            page.locator("#engine-gpt").get_by_role("button", name="Remove").click()
            expect(page.locator("#engine-gpt")).to_have_count(0)
