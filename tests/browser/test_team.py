import re
from contextlib import ExitStack

from playwright.sync_api import expect

from tests.browser.conftest import create_account, open_page, wait_for_result

SOURCE = "私は昨日図書館で本を読みました。"
TABLE = f"一覧\r\nID;Source;備考\r\n1;{SOURCE};①\r\n2;父は匙を投げた。;\r\n"
SELECT = """(line, words) => {
  const start = line.textContent.indexOf(words);
  getSelection().setBaseAndExtent(line.firstChild, start, line.firstChild, start + words.length);
}"""


def test_a_writer_a_reader_and_a_reviewer_go_from_upload_to_export(browser, site, page):
    writer = page
    writer.get_by_role("link", name="Projects").click()
    writer.get_by_label("Name").fill("Notices")
    writer.get_by_role("button", name="Create project").click()
    writer.get_by_label("File").set_input_files(
        {"name": "表.csv", "mimeType": "text/csv", "buffer": TABLE.encode("cp932")}
    )
    writer.get_by_role("button", name="Preview the file").click()
    expect(writer.locator("ol li")).to_have_text([SOURCE, "父は匙を投げた。"])
    writer.get_by_role("button", name="Import").click()
    expect(writer.locator(".tally")).to_contain_text("2 Sentences")
    document = writer.url

    with ExitStack() as pages:

        def invited(role):
            writer.get_by_role("link", name="Members").click()
            writer.locator("#role").select_option(role)
            writer.get_by_role("button", name="Make a link").click()
            guest = pages.enter_context(open_page(browser, site[0], None))
            create_account(guest, writer.locator("#link").text_content(), role)
            return guest

        reader, reviewer = invited("reader"), invited("reviewer")
        reader.get_by_role("link", name="表.csv").click()
        expect(reader.locator(".letter")).not_to_contain_text("図書館")
        reader.locator(".line").first.evaluate(SELECT, "library")
        expect(reader.get_by_label("I do not understand")).to_have_value("library")
        reader.get_by_label("Note").fill("Which school is it?")
        reader.get_by_role("button", name="Ask the writer").click()
        expect(reader.locator(".letter mark")).to_have_text("library")

        writer.get_by_role("link", name="To do").click()
        writer.get_by_role("link", name=SOURCE).click()
        expect(writer.locator("#open-comments mark").first).to_have_text(re.compile("^図書館で?$"))
        expect(writer.locator("#open-comments")).to_contain_text("学校")
        wait_for_result(writer)
        writer.keyboard.press("e")
        writer.locator("#message").fill("私は昨日家で本を読みました。")
        sentence = writer.url
        writer.keyboard.press("Control+Shift+Enter")
        writer.wait_for_url(re.compile("/queue/"))
        writer.goto(sentence)
        expect(writer.get_by_label("Your translation")).not_to_have_value("")  # the reader is told once it is there

        reader.get_by_role("link", name="To do").click()
        expect(reader.get_by_text("The sentence has been revised.")).to_be_visible()

        reviewer.goto(f"{reviewer.url}queue/?state=revised")
        reviewer.wait_for_load_state()
        reviewer.keyboard.press("j")
        reviewer.keyboard.press("Enter")
        expect(reviewer.locator("#history ins")).to_have_text("家")
        reviewer.get_by_text("Correct the translation").click()
        reviewer.get_by_label("Your translation").fill("I read at home; it was yesterday.")
        reviewer.get_by_role("button", name="Save the correction").click()
        reviewer.get_by_role("button", name="Approve and next").click()
        reviewer.get_by_role("link", name="Documents", exact=True).click()
        expect(reviewer.locator(".tally")).to_contain_text("1 Approved")

    writer.goto(document)
    with writer.expect_download() as download:
        writer.get_by_role("link", name="Source and translations").click()
    title, header, first, second = download.value.path().read_bytes().decode("cp932").splitlines()
    assert (title, header) == ("一覧", "ID;Source;備考;en")
    assert first == '1;私は昨日家で本を読みました。;①;"I read at home; it was yesterday."'
    assert re.fullmatch("2;父は匙を投げた。;;[ -~]+", second)
