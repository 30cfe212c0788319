import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import check, join, open_page, wait_for_result
from tests.processes import COMMAND, Server
from tests.servers import Redis, needed

NEVER_DONE = '<div id="status" data-state="running" hx-swap-oob="true" hx-get="/checks/a/0/?" hx-trigger="every 60ms">'
COUNT_POLLS = """window.asked = 0; document.addEventListener("htmx:beforeRequest", (event) => {
    if (event.target.id === "status") { asked++; event.preventDefault(); }
})"""
MAIL = """\
😀𠮷田さん

> 資料は https://a.example/x に
> あります。

・部長は手のひらを返して、暗礁に乗り上げた計画に匙を投げた。
"""


def sees_underlines_and_table(page):
    check(page, MAIL)
    card = page.locator(".sentence").last
    expect(card.locator("mark").first).to_be_visible()
    # The server's code points land on the same characters in the browser's UTF-16.
    in_box, in_cards = (page.locator(f"{where} mark").all_text_contents() for where in ("#underlines", ".sentence"))
    assert "".join(in_box) == "".join(in_cards)
    assert "a.example" not in "".join(in_box)

    card.get_by_role("button", name="Parts and tree").click()
    for block in ("Check!", "Partial translation", "Subtrees"):
        expect(card.get_by_role("heading", name=block)).to_be_visible()
    expect(card.locator("svg.tree")).to_contain_text("部長は")


def test_a_pasted_mail_on_the_default_broker(page):
    sees_underlines_and_table(page)
    page.get_by_role("button", name="Copy translation").click()
    lines = page.evaluate("navigator.clipboard.readText()").split("\n")
    assert [line[:1] for line in lines] == ["😀", "", ">", "", "・", ""]
    assert "https://a.example/x" in lines[2]


@pytest.mark.slow
@needed
def test_on_redis_with_the_worker_missing(browser, tmp_path, engine_folder):
    redis = Redis()
    variables = {"ORIKAESHI_ENGINE": str(engine_folder), "REDIS_URL": redis.url}
    with (
        Server(tmp_path, "--no-worker", **variables) as server,
        open_page(browser, server, join(browser, server)) as page,
    ):
        page.locator("#message").fill("雨が降った。")
        page.locator("#submit").click()
        expect(page.locator("#status")).to_contain_text("No worker is running")
        with redis:
            with subprocess.Popen([*COMMAND, "worker"], env=server.environment) as worker:
                try:
                    wait_for_result(page)
                    sees_underlines_and_table(page)
                finally:
                    worker.kill()
            page.locator("#message").fill("雪が降った。")
            page.locator("#submit").click()
            expect(page.locator("#status")).to_contain_text("No worker is running")
            expect(page.locator("#message")).to_have_value("雪が降った。")
        assert not list(tmp_path.glob("queues/*"))


def test_a_long_message_gets_its_cards_as_they_are_needed(page):
    check(page, "雨が降った。\n" * 229 + "納期は目と鼻の先です。\n")
    cards, translation = page.locator(".sentence"), page.locator("#translation").text_content()
    assert cards.count() == 100 and translation.count("\n") == 230 and "雨" not in translation
    expect(page.locator("#underlines mark").last).to_contain_text(re.compile("納期|目|鼻|先"))
    for count in (200, 230):
        page.locator("#sentences > li").last.scroll_into_view_if_needed()
        expect(cards).to_have_count(count)
    assert page.locator("#translation").text_content() == translation
    cards.last.get_by_role("button", name="Edit").click()
    page.get_by_label("Sentence").fill("靴を買った。")
    page.keyboard.press("Enter")
    expect(cards.last).to_be_focused()
    expect(cards.last).to_contain_text("靴を買った。")


def test_polling_backs_off(page):
    page.clock.install()
    page.route("**/checks/", lambda route: route.fulfill(body=NEVER_DONE))
    page.evaluate(COUNT_POLLS)
    page.locator("#message").fill("雨が降った。")
    page.locator("#submit").click()
    expect(page.locator("#status")).to_have_attribute("data-state", "running")
    page.clock.run_for(60_000)
    assert 30 < page.evaluate("asked") < 80  # of the 1,000 that its trigger asks for


def test_edit_a_sentence_in_place_then_undo_and_redo(page):
    before, after = "😀\n> 雨が降った。傘を\n> 買った。\n", "😀\n> 雨が降った。靴を買った。\n"
    check(page, before)
    page.get_by_role("button", name="Edit").last.click()
    page.get_by_label("Sentence").fill("靴を買った。")
    page.keyboard.press("Enter")
    for button, text in (("Undo", after), ("Redo", before), (None, after)):
        expect(page.locator("#message")).to_have_value(text)
        wait_for_result(page)
        expect(page.locator(".source").last).to_contain_text("靴" if text == after else "傘")
        if button:
            page.get_by_role("button", name=button).click()


def test_the_enter_that_confirms_a_conversion_submits_nothing(page):
    check(page, "雨が降った。")
    page.get_by_role("button", name="Edit").click()
    submissions = []
    page.on("request", lambda request: request.url.endswith("/checks/") and submissions.append(request))
    for ime in ({"isComposing": True}, {"keyCode": 229}):
        page.get_by_label("Sentence").dispatch_event("keydown", {"key": "Enter", **ime})
        page.locator("#message").dispatch_event("keydown", {"key": "Enter", "ctrlKey": True, **ime})
    page.get_by_label("Sentence").fill("雪が降った。")
    page.keyboard.press("Enter")
    expect(page.locator(".source")).to_have_text("雪が降った。")
    assert len(submissions) == 1


def test_typing_survives_a_refusal_a_reload_and_a_lost_connection(page):
    page.locator("#message").fill("Only English.")
    page.locator("#submit").click()
    expect(page.locator("#refusal")).to_contain_text("no Japanese")
    page.reload()
    expect(page.locator("#message")).to_have_value("Only English.")
    page.context.set_offline(True)
    page.locator("#submit").click()
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#message")).to_have_value("Only English.")


def test_a_translation_that_is_out_of_date_cannot_be_copied(page):
    check(page, "雨が降った。")
    page.locator("#message").press_sequentially("x")
    expect(page.locator("#copy")).to_be_disabled()


def test_the_example_in_japanese_on_a_phone(browser, site):
    with open_page(browser, *site, locale="ja-JP", viewport={"width": 360, "height": 740}) as page:
        page.get_by_role("button", name="例文で試す").click()
        wait_for_result(page)
        page.get_by_role("button", name="部分と係り受け").last.click()
        expect(page.locator("svg.tree")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.get_by_role("button", name="English").click()
        expect(page.get_by_role("button", name="Copy translation")).to_be_enabled()
