from playwright.sync_api import expect

from tests.browser.conftest import check, wait_for_result

# Several idioms, so that the test does not hang on how the engine takes any one of them.
MAIL = "> 😀\n彼は手のひらを返した。\n父は匙を投げた。\n私は部長に頭が上がらない。\n彼女は鼻が高い。\n"


def test_click_an_underline_apply_a_rewrite_and_undo(page):
    check(page, MAIL)
    for mark in page.locator(".sentence mark").all():
        mark.click()
        expect(page.locator("#popover .why")).to_contain_text(mark.text_content())
        expect(page.locator("#popover progress")).to_have_count(0)
        if page.locator(".offer").count():
            break
        page.keyboard.press("Escape")
    offer = page.locator(".offer").first
    rewritten = offer.locator(".headline > span").first.text_content()
    offer.click()
    expect(page.locator("#message")).not_to_have_value(MAIL)
    lines = page.locator("#message").input_value().splitlines()
    assert set(lines) - set(MAIL.splitlines()) == {rewritten} and len(lines) == 5
    wait_for_result(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#message")).to_have_value(MAIL)


def test_an_unsure_underline_differs_from_a_failed_one_in_shape_and_reliability_opens_on_demand(page):
    def underline_at(threshold):
        page.get_by_label("Threshold").fill(str(threshold))
        check(page)
        mark = page.locator("#underlines mark").first
        return mark.get_attribute("class"), mark.evaluate("mark => getComputedStyle(mark).textDecorationStyle")

    page.get_by_label("Judge my own translation").check()
    page.get_by_label("Your translation").fill("I sold a pear.")
    check(page, "私はりんごを買った。")
    score = page.request.get(page.url.replace("/checks/", "/api/checks/")).json()["sentences"][0]["analysis"]["score"]
    page.get_by_text("Options").click()
    assert underline_at(1) == ("failed", "wavy")
    assert underline_at(score * 1.01) == ("unsure", "dashed")
    expect(page.get_by_text("A wrong translation can pass")).to_be_hidden()
    page.get_by_text("How far can I trust these verdicts?").click()
    expect(page.get_by_text("A wrong translation can pass")).to_be_visible()


def test_judge_ones_own_translation_and_dismiss_its_underline_from_the_text_box(page):
    page.get_by_label("Judge my own translation").check()
    page.get_by_label("Your translation").fill("I bought five apples.")
    check(page, "私はりんごを3個買った。")
    expect(page.locator(".why")).to_contain_text("A number differs")
    box = page.locator("#underlines mark").first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#message")).to_be_focused()
    page.get_by_role("button", name="This is fine").click()
    expect(page.locator("#underlines mark")).to_have_count(0)
    page.reload()
    expect(page.locator(".sentence")).to_contain_text("You said it is fine")
    expect(page.get_by_label("Your translation")).to_have_value("I bought five apples.")
