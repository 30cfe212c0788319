import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import wait_for_result
from tests.translation.formats.test_tagged_documents import unit, xliff
from tests.translation.formats.tmx.support import tmx, tu

MEMORY = tmx(tu(ja="会議は三時からです。", en="The meeting starts at three."))
DOCUMENT = xliff(
    unit('<source><x id="1"/>父は<g id="2">匙を投げた</g>。</source>'),
    unit('<source>会議は<g id="3">四時</g>からです。</source>'),
)


def choose(page, label, name, content):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/xml", "buffer": content.encode()})


@pytest.mark.slow
def test_tags_survive_a_rewrite_and_a_match_from_upload_to_export(page):
    page.goto("/memories/")
    page.get_by_label("Name").fill("Minutes")
    page.get_by_role("button", name="Create memory").click()
    choose(page, "TMX file", "minutes.tmx", MEMORY)
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#uploads")).to_contain_text("1 added")

    page.get_by_role("link", name="Projects").click()
    page.get_by_label("Name").fill("Tagged")
    page.get_by_role("button", name="Create project").click()
    page.locator(".tabs").get_by_role("link", name="Memories").click()
    page.get_by_role("button", name="Attach").click()
    page.get_by_role("link", name="Documents", exact=True).click()
    choose(page, "File", "a.xlf", DOCUMENT)
    page.get_by_role("button", name="Preview the file").click()
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".tally")).to_contain_text("2 Sentences")
    document = page.url

    page.get_by_role("link", name="Open the queue").click()
    page.get_by_role("link", name="父は匙を投げた。").click()
    wait_for_result(page)
    editor = page.locator("#message")
    expect(page.locator("#underlines .chip")).to_have_text(["‹1/›", "‹2›", "‹/2›"])
    expect(page.locator("#underlines mark")).to_contain_text("匙")
    page.locator(".sentence mark").click()
    page.locator(".offer", has_text="諦めた").first.click()
    expect(editor).to_have_value("‹1/›父は‹2›諦めた‹/2›。")

    # One key steps over a chip, and one deletes it whole.
    for key in ("Home", "ArrowRight", "Backspace"):
        editor.press(key)
    expect(editor).to_have_value("父は‹2›諦めた‹/2›。")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("These tags are missing: ‹1/›")
    editor.press("Home")
    page.get_by_role("button", name="‹1/› missing").click()
    page.get_by_role("button", name="Save and next").click()

    expect(page.locator(".matches li ins")).to_have_text("四")
    page.locator(".matches").get_by_role("button", name="Edit").click()
    correction = page.get_by_label("Your translation")
    expect(correction).to_have_value("The meeting starts at three.")
    correction.fill("The meeting starts at ‹1›four‹/1›.")
    page.get_by_role("button", name="Save the correction").click()
    expect(page.get_by_text("Corrected by hana")).to_be_visible()
    page.get_by_role("link", name="父は諦めた。").click()
    expect(page.locator("#result-en .chip")).to_have_count(3)

    page.goto(document)
    with page.expect_download() as download:
        page.get_by_role("link", name="↓ English").click()
    exported = download.value.path().read_text()
    assert '<source><x id="1"/>父は<g id="2">諦めた</g>。</source>' in exported
    assert re.search('"mt-suggestion"><x id="1"/>[^<]*<g id="2">[ -~]+</g>[^<]*</target>', exported)
    assert '<target state="translated">The meeting starts at <g id="3">four</g>.</target>' in exported


@pytest.mark.slow
def test_a_unit_is_saved_in_both_languages_and_survives_another_import(page):
    def upload(content, outcome):
        page.get_by_role("link", name="Import and settings").click()
        choose(page, "TMX file", "minutes.tmx", content)
        page.get_by_role("button", name="Import", exact=True).click()
        expect(page.locator("#uploads > li").first).to_contain_text(outcome)

    page.goto("/memories/")
    page.get_by_label("Name").fill("Edited")
    page.get_by_role("button", name="Create memory").click()
    upload(MEMORY, "1 added")
    page.get_by_role("link", name="Search", exact=True).click()
    page.get_by_role("link", name="Edit", exact=True).click()
    page.get_by_label("Japanese").fill("会議は五時からです。")
    page.get_by_label("English").fill("The meeting starts at five.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The unit has been saved.")).to_be_visible()
    upload(MEMORY, "the memory has newer work: 1")
    upload(tmx(tu(en="Yes", fr="Oui")), "Import it anyway")
    page.locator("#uploads summary").click()
    page.get_by_role("button", name="Import it anyway").click()
    expect(page.locator("#uploads > li").first).to_contain_text("1 added")
    page.get_by_role("link", name="Search", exact=True).click()
    expect(page.locator(".units")).to_contain_text(re.compile("会議は五時からです。.*The meeting starts at five."))
