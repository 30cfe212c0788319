"""What every form does, tried on a project's forms and the account page."""

from playwright.sync_api import expect

from tests.browser.conftest import create_account, open_page

STORED = "JSON.stringify([{...localStorage}, {...sessionStorage}])"


def sign_in(page, name="hana"):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("correct-horse-9")
    page.get_by_role("button", name="Sign in").click()


def open_settings(page, name):
    page.goto("/projects/")
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Create project").click()
    page.get_by_role("link", name="Settings").click()
    return page.get_by_label("Name")


def test_a_draft_outlives_a_reload_a_colleague_a_lost_network_and_the_sign_in(browser, site, page):
    name, save = open_settings(page, "First"), page.get_by_role("button", name="Save", exact=True)
    address = page.url
    name.fill("Mine")
    page.reload()
    expect(name).to_have_value("Mine")
    expect(page.get_by_text("It has not been saved")).to_be_visible()

    with open_page(browser, *site) as colleague:
        colleague.goto(address)
        colleague.get_by_label("Name").fill("Theirs")
        colleague.get_by_role("button", name="Save", exact=True).click()
    page.reload()
    expect(name).to_have_value("Mine")
    expect(page.locator(".draft-notice blockquote")).to_have_text("Theirs")
    page.get_by_role("button", name="Keep mine").click()

    page.set_viewport_size({"width": 360, "height": 400})
    page.context.set_offline(True)
    save.click()
    expect(page.locator("#offline")).to_be_in_viewport()
    page.context.set_offline(False)

    page.context.clear_cookies(name="orikaeshi")
    name.press("Enter")
    sign_in(page)
    expect(name).to_have_value("Mine")
    assert "correct-horse" not in page.evaluate(STORED)
    page.locator("[name=threshold]").fill("０．７")
    save.click()
    page.goto(address)
    expect(page.locator("[name=threshold]")).to_have_value("0.7")
    assert name.input_value() == "Mine" and "orikaeshi-draft" not in page.evaluate(STORED)


def test_drafts_belong_to_one_person_and_a_button_asks_before_it_leaves_one(page):
    page.goto("/accounts/people/")
    page.get_by_role("button", name="Invite someone").click()
    link, box = page.locator("#link").text_content(), page.get_by_label("What is it for?")
    page.goto("/accounts/")
    box.fill("private")
    questions = []
    page.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.get_by_role("button", name="Sign out").click()
    assert "What is it for?" in questions[0]
    page.context.clear_cookies(name="orikaeshi")
    create_account(page, link, "next-person")
    page.goto("/accounts/")
    expect(box).to_have_value("")


def test_a_double_click_a_reload_and_a_change_of_language_make_one_token(page):
    page.goto("/accounts/")
    page.get_by_label("What is it for?").fill("only-once")
    page.get_by_role("button", name="Create token").dblclick()
    expect(page.locator("#secret")).to_be_visible()
    expect(page.get_by_label("What is it for?")).to_have_value("")
    page.reload()
    page.get_by_role("button", name="日本語").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(page.get_by_text("only-once")).to_have_count(1)
