"""A team that is a little careless: what they type survives, and nothing unseen is approved."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import create_account, open_page

TEXT = "父は匙を投げた。\n彼は油を売っていた。\n私は本を読みました。\n猫が好きです。"


def press(page, name):
    """Press a button by keyboard, since a second click in one place within half a second is ignored."""
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).press("Enter")


def type_correction(page, text):
    if not (box := page.get_by_label("Your translation")).is_visible():
        page.get_by_text("Correct the translation", exact=True).click()
    box.fill(text)


class Project:
    def __init__(self, page, browser, server):
        self.owner, self.browser, self.server = page, browser, server
        page.goto("/projects/")
        page.get_by_label("Name").fill("Careless")
        press(page, "Create project")
        self.url = page.url
        page.get_by_label("Or paste a text").fill(TEXT)
        press(page, "Preview the text")
        press(page, "Import")
        expect(page.locator(".tally")).to_contain_text("4 Sentences")
        self.document = page.url
        page.get_by_role("link", name="Open the queue").click()
        expect(page.locator(".queue a.source")).to_have_count(4)
        self.sentences = [link.get_attribute("href") for link in page.locator(".queue a.source").all()]

    @contextmanager
    def colleague(self, role, name):
        self.owner.goto(f"{self.url}members/")
        self.owner.locator("#role").select_option(role)
        press(self.owner, "Make a link")
        with open_page(self.browser, self.server, None) as page:
            create_account(page, self.owner.locator("#link").text_content(), name)
            page.wait_for_url(self.url)
            yield page


@pytest.fixture
def project(browser, site, page):
    return Project(page, browser, site[0])


@pytest.mark.slow
def test_any_main_button_saves_all_that_is_typed(project, page):
    first, second, *_ = project.sentences
    page.goto(first)
    type_correction(page, "Father gave up.")
    press(page, "Approve and next")
    assert page.url.endswith(second)
    page.goto(first)
    expect(page.locator("#state")).to_contain_text("Approved")
    expect(page.locator("#history")).to_contain_text("Father gave up.")
    page.get_by_label("Comment", exact=True).fill("On second thoughts, no.")
    press(page, "Reopen")
    expect(page.locator("#open-comments")).to_contain_text("On second thoughts, no.")
    expect(page.locator("#note")).to_be_empty()
    expect(page.locator("#history li")).to_have_text(
        [re.compile(each) for each in ("Reopened", "Approved", "Corrected", "Imported")]
    )
    expect(page.locator("#history time").first).to_have_text(re.compile(r"\d:\d\d"))

    page.goto(second)
    page.locator("#message").fill("彼は怠けていた。")
    press(page, "Approve and next")
    expect(page.get_by_text("no translation yet, so it was not approved")).to_be_visible()
    expect(page.locator("#commented")).to_have_text("彼は怠けていた。")
    expect(page.get_by_label("Your translation")).to_have_value(re.compile("[a-z]"))  # once it has arrived

    # A colleague saves first.
    page.locator("#message").fill("彼は休んでいた。")
    page.locator("#note").fill("Is this plainer?")
    other = page.context.new_page()
    other.goto(second)
    other.locator("#message").fill("彼は遊んでいた。")
    other.locator("#note").fill("")
    press(other, "Save")
    press(page, "Add the comment")
    expect(page.locator("#unsaved")).to_contain_text(re.compile("遊んでいた.*休んでいた", re.DOTALL))
    page.locator("#message").fill("彼は休憩していた。")
    page.reload()
    expect(page.locator(".draft-notice blockquote")).to_have_text("彼は遊んでいた。")
    expect(page.locator("#message")).to_have_value("彼は休憩していた。")
    press(page, "Save")
    expect(page.locator("#commented")).to_have_text("彼は休憩していた。")
    expect(page.locator("#open-comments li")).to_have_text([re.compile("Is this plainer?")])
    expect(page.locator(".draft-notice")).to_have_count(0)

    other.locator("#message").fill("彼は寝ていた。")
    press(other, "Save")
    with other.expect_navigation():
        other.get_by_role("link", name="Keep theirs").click()
    expect(other.locator("#message")).to_have_value("彼は休憩していた。")


@pytest.mark.slow
def test_an_action_applies_to_what_was_seen_and_the_next_person_hears_of_it(project, page):
    first, second, *_ = project.sentences
    with project.colleague("reviewer", "careful") as reviewer:
        reviewer.goto(f"{project.url}queue/?state=open")
        for key in ("j", "x"):
            reviewer.keyboard.press(key)
        reviewer.locator(".queue [name=seen]").first.press("Enter")
        expect(reviewer.locator("#state")).to_have_text("Open")
        expect(reviewer.get_by_label("Assignee")).to_have_value("")

        page.goto(first)
        type_correction(page, "Never seen.")
        press(page, "Save")
        assert page.locator("#next").get_attribute("href") == second  # though a corrected sentence comes last

        press(reviewer, "Approve and next")
        expect(reviewer.get_by_text("has changed since you opened it")).to_be_visible()
        expect(reviewer.locator("#state")).to_have_text("Revised")
        reviewer.locator("#note").fill("Too short.")
        press(reviewer, "Reopen")

        page.goto("/projects/to-do/")
        page.locator("section", has_text="Reopened by a reviewer").get_by_role("link").click()
        expect(page.locator("#open-comments")).to_contain_text("Too short.")
        page.locator("#note").fill("It is a headline.")
        press(page, "Add the comment")
        reviewer.goto("/projects/to-do/")
        reviewer.locator("li", has_text="It is a headline.").get_by_role("link").click()
        press(reviewer, "Approve and next")
        reviewer.goto("/projects/to-do/")
        expect(reviewer.get_by_text("Nothing needs your attention.")).to_be_visible()


@pytest.mark.slow
def test_an_export_says_what_is_stale_and_leads_to_the_way_out(project, page):
    page.goto(f"{project.url}settings/")
    page.get_by_label("Threshold").fill("0.61")
    press(page, "Save")
    page.goto(project.document)
    page.get_by_role("link", name="↓ English").click()
    expect(page.get_by_text("4 sentences were translated before")).to_be_visible()
    with page.expect_download():
        page.get_by_role("link", name="Export it as it is").click()
    page.get_by_role("link", name="Show them").click()
    expect(page.locator(".queue li")).to_have_count(4)
    page.goto(project.url)
    press(page, "Analyse them all")
    page.goto(project.document)
    expect(page.locator(".tally")).not_to_contain_text("Stale")
    with page.expect_download():
        page.get_by_role("link", name="↓ English").click()


@pytest.mark.slow
def test_an_owner_who_leaves_cannot_come_back_by_their_own_link(project):
    with project.colleague("owner", "former-owner") as leaver:
        leaver.goto(f"{project.url}members/")
        leaver.locator("#role").select_option("owner")
        press(leaver, "Make a link")
        link = leaver.locator("#link").text_content()
        leaver.on("dialog", lambda dialog: dialog.accept())
        press(leaver, "Leave")
        assert leaver.goto(link).status == 404
