"""The steps of `docs/tutorials/team.md`."""

from zipfile import ZipFile

from playwright.sync_api import expect

from recipes.screenshots.visitors import DOCS, PHONE, Visitor

NOTICE = DOCS / "tutorials" / "notice.docx"


def follow(owner: Visitor) -> None:
    document = _add_the_notice(owner)
    reader = owner.site.visitor(PHONE)
    _invite(owner, reader, "reader", "sam")
    _take_a_rewrite(owner, document)
    _answer_a_question(owner, document)
    _ask_as_a_reader(reader)
    _reply(owner, reader)
    _review(owner)
    owner.page.goto(document)
    with ZipFile(owner.download("↓ English")) as exported:
        assert "including the 20th" in exported.read("word/document.xml").decode()


def _add_the_notice(owner: Visitor) -> str:
    page = owner.page
    owner.open("Projects")
    owner.fill("Name", "Office notices")
    owner.press("Create project")
    owner.look("team-empty")
    page.get_by_label("File").set_input_files(NOTICE)
    owner.press("Preview the file")
    owner.look("team-preview")
    owner.press("Import")
    expect(page.locator(".tally")).to_contain_text("Sentences")
    owner.look("team-document")
    return page.url


def _invite(owner: Visitor, guest: Visitor, role: str, name: str) -> None:
    owner.open("Members")
    owner.page.locator("#role").select_option(role)
    owner.press("Make a link")
    guest.join(owner.page.locator("#link").inner_text(), name)


def _take_a_rewrite(owner: Visitor, document: str) -> None:
    page = owner.page
    page.goto(document)
    owner.open("Open the queue")
    owner.picture("tutorials/team-queue", page.locator(".project-head"), page.locator(".queue > li").nth(3))
    owner.open("目と鼻の先")
    owner.wait_for_check()
    page.get_by_role("button", name="Rewrites").click()
    offer = page.locator("#popover .offer").first
    expect(offer).to_be_visible()
    owner.picture("tutorials/team-rewrites", page.locator("#check-form"), page.locator("#popover"))
    offer.click()
    expect(page.locator(".sentence .source")).not_to_contain_text("目と鼻の先")
    owner.wait_for_check()
    owner.press("Save and next")


def _answer_a_question(owner: Visitor, document: str) -> None:
    page = owner.page
    page.goto(document)
    owner.open("Open the queue")
    owner.open("20日まで")
    owner.wait_for_check()
    included = page.get_by_role("button", name="It is included")
    expect(included).to_contain_text("→")
    owner.picture("tutorials/team-question", page.locator(".sentence"))
    included.click()
    expect(included).to_have_count(0)
    owner.wait_for_check()
    owner.press("Save")
    expect(page.get_by_label("Your translation")).not_to_have_value("")
    owner.look("team-saved")


def _ask_as_a_reader(reader: Visitor) -> None:
    page = reader.page
    reader.open(NOTICE.name)
    page.locator(".line").nth(-2).press("Enter")
    reader.fill("Note", "According to what?")
    expect(page.locator(".letter p b").last).to_have_text("General Affairs Department")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    reader.picture("tutorials/team-reader", page.locator(".letter"), page.locator("#question"))
    page.get_by_role("button", name="Ask the writer").click()
    expect(page.get_by_text("Your question has been sent")).to_be_visible()


def _reply(owner: Visitor, reader: Visitor) -> None:
    owner.open("To do")
    owner.look("team-to-do")
    owner.open("適宜")
    owner.wait_for_check()
    owner.look("team-asked")
    owner.page.locator("#message").fill("ゴミは必要に応じて捨ててください。")
    owner.press("Save")
    expect(owner.page.get_by_label("Your translation")).not_to_have_value("")
    reader.open("To do")
    expect(reader.page.get_by_text("The sentence has been revised.")).to_be_visible()
    reader.look("team-answered")


def _review(owner: Visitor) -> None:
    reviewer = owner.site.visitor()
    _invite(owner, reviewer, "reviewer", "ken")
    reviewer.open("To do")
    reviewer.open("20日")
    reviewer.page.get_by_text("Correct the translation").click()
    reviewer.fill("Your translation", "The front desk is closed up to and including the 20th.")
    reviewer.look("team-review")
    reviewer.press("Approve and next")
    reviewer.open("Documents")
    expect(reviewer.page.locator(".tally")).to_contain_text("1 Approved")
