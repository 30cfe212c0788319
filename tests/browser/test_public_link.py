import os

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import check, open_page
from tests.browser.test_every_page import faults_of
from tests.browser.test_team import SELECT

FIRST = """# 総務部

私は昨日図書館で本を読みました。[手順書](https://example.com/a)を**必ず**読んでください。

- 会議は三時に始まります。
  1. 父は匙を投げた。

| 日 | 場所 |
|---|---|
| 月曜日 | 東京 |
"""


def look_at(page, name):
    assert not faults_of(page), name
    if folder := os.environ.get("TEST_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png", full_page=True)


def upload(page, text, name="notice.md"):
    page.get_by_label("File").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


@pytest.mark.slow
def test_a_notice_gets_a_glossary_and_a_new_version_and_is_read_by_its_link(browser, site, page):
    page.set_viewport_size({"width": 375, "height": 800})
    page.get_by_role("link", name="Projects").click()
    page.get_by_label("Name").fill("Town hall")
    page.get_by_role("button", name="Create project").click()
    settings = page.get_by_role("link", name="Settings").get_attribute("href")
    page.get_by_role("link", name="Glossary").click()
    upload(page, "日本語,英語\n総務部,GA Division\n", "terms.csv")
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".terms")).to_contain_text("GA Division")
    look_at(page, "glossary")

    for text in (FIRST, FIRST.replace("三時", "四時") + "\n質問はありますか。\n"):
        page.get_by_role("link", name="Documents", exact=True).click()
        upload(page, text)
        page.get_by_role("button", name="Preview the file").click()
        if text != FIRST:
            page.get_by_role("button", name="Preview as a new version").click()
            expect(page.locator(".differences li")).to_have_count(2)
            look_at(page, "differences")
        page.get_by_role("button", name="Import" if text == FIRST else "Use this version").click()
        expect(page.locator(".tally")).to_contain_text("Sentences")
    document = page.url
    page.get_by_role("link", name="New version").click()
    look_at(page, "versions")
    page.goto(settings.replace("settings/", "queue/?q=四時"))
    page.get_by_role("link", name="会議は四時に始まります。").click()
    expect(page.locator("#earlier")).to_contain_text("会議は三時に始まります。")
    look_at(page, "earlier")
    page.goto(document)
    page.get_by_role("link", name="Public link").click()
    page.get_by_role("button", name="Publish").click()
    address = page.locator("#link").text_content()
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == address
    look_at(page, "sharing")

    with open_page(browser, site[0], None, viewport={"width": 375, "height": 600}, has_touch=True) as visitor:
        requests = []
        visitor.on("request", lambda request: requests.append(request))
        visitor.goto(address)
        expect(visitor.locator(".letter h3")).to_have_text("GA Division")
        for edge in ("start", "end"):
            line = visitor.locator(".letter li .line").first
            line.evaluate("(line, block) => line.scrollIntoView({block})", edge)
            line.tap()
            asked, form = line.bounding_box(), visitor.locator("#question").bounding_box()
            assert form["y"] >= asked["y"] + asked["height"] or 0 <= form["y"] <= asked["y"] - form["height"]
            visitor.keyboard.press("Escape")
        visitor.locator(".letter p .line").first.evaluate(SELECT, "library")
        visitor.get_by_label("Note").fill("Which one?")
        visitor.reload()
        expect(visitor.get_by_label("Note")).to_have_value("Which one?")
        visitor.get_by_role("button", name="Ask the writer").click()
        expect(visitor.locator(".letter mark")).to_have_text("library")
        expect(visitor.locator("#question")).to_be_hidden()
        expect(visitor).to_have_url(address)
        look_at(visitor, "public")
        logged = [each.url.partition("#")[0] + each.headers.get("referer", "") for each in requests]
        assert len(logged) > 3 and not any(address.partition("#")[2] in line for line in logged)

        page.once("dialog", lambda dialog: dialog.accept())
        page.get_by_role("button", name="Revoke").click()
        expect(page.get_by_role("button", name="Publish")).to_be_visible()
        visitor.reload()
        expect(visitor.locator("#closed")).to_be_visible()

    page.goto("/")
    page.locator("#show-options").click()
    page.get_by_label("Glossary").select_option(label="Town hall")
    check(page, "父は匙を投げた。")
    page.locator(".sentence mark").first.click()
    page.get_by_text("Add to the glossary").click()
    page.locator("#underlined-term").fill("匙")
    page.locator("#underlined-fixed").fill("ladle")
    page.locator("#underlined-fixed").press("Enter")
    expect(page.locator(".underlined-term [role=status]")).to_contain_text("is in the glossary of Town hall")
    look_at(page, "underline")
    page.keyboard.press("Escape")
    check(page, "匙を買いました。")
    expect(page.locator("#translation")).to_contain_text("ladle")

    # The other tests share this account, and expect no glossary.
    page.goto(settings)
    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.locator("form[action$='/delete/'] button").click()
