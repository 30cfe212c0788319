from playwright.sync_api import expect

from tests.browser.conftest import check, wait_for_result

MAIL = "😀 店は20日まで休業します。\n領収書は結構です。\n"


def test_answer_one_question_and_call_another_clear(page):
    check(page, MAIL)
    expect(page.locator("#underlines mark").first).to_be_visible()
    included = page.get_by_role("button", name="It is included")
    expect(included).to_contain_text("→")
    included.evaluate("button => { button.click(); button.click(); }")
    expect(page.locator("#message")).to_have_value(MAIL.replace("まで", "まで（20日を含む）"))
    expect(included).to_have_count(0)
    wait_for_result(page)

    page.get_by_role("button", name="It is clear").click()
    expect(page.locator(".open-choice")).to_have_count(0)
    page.reload()
    page.get_by_role("button", name="Show dismissed questions").click()
    expect(page.locator(".open-choice")).to_contain_text("Do you accept, or decline?")


def test_choose_another_subject_than_the_translation_did(page):
    page.get_by_label("Judge my own translation").check()
    page.get_by_label("Your translation").fill("I will go to Osaka tomorrow.")
    check(page, "明日、大阪に行きます。")
    page.get_by_text("Read as: I").click()
    page.get_by_role("button", name="we", exact=True).click()
    expect(page.locator("#message")).to_have_value("明日、私たちは大阪に行きます。")
