"""A study used carelessly: unsaved sentences, a lost network, two devices and double taps."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import open_page
from tests.browser.test_study import SENTENCES, submit
from tests.servers import eventually

THREE = [*SENTENCES, "雨が降ります。"]


@pytest.fixture
def api(page):
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "orikaeshi_csrf")

    def call(path, **fields):
        address = f"/api/studies/{path}"
        options = {"data": fields, "headers": {"X-CSRFToken": token}}
        response = page.request.post(address, **options) if fields else page.request.get(address)
        assert response.ok, response.text()
        return response.json()

    return call


@pytest.mark.slow
def test_every_button_of_a_draft_saves_both_boxes_and_a_refusal_keeps_them(page, api):
    study = api("", name="Careless", conditions=["unaided"])["id"]
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/studies/{study}/")
    sentences, practice = page.get_by_label("Sentences to revise"), page.get_by_label("Practice sentences")
    sentences.fill(THREE[0])
    practice.fill("雪です。")
    submit(page, "Save the practice")
    assert [each["text"] for each in api(f"{study}/items/")["results"]] == [THREE[0], "雪です。"]

    sentences.fill(too_long := f"{THREE[1]}\n{'あ' * 5000}")
    practice.fill("風です。")
    submit(page, "Save the sentences")
    expect(page.get_by_text("Give one sentence at a time")).to_be_visible()
    expect(sentences).to_have_value(too_long)
    expect(practice).to_have_value("風です。")

    sentences.fill("\n".join(THREE))
    submit(page, "Launch")
    frozen = api(f"{study}/")["frozen"]
    assert (frozen["sentences"], frozen["practice"]) == (THREE, ["風です。"])


@pytest.mark.slow
def test_a_participant_loses_nothing_offline_on_two_devices_or_by_a_double_tap(browser, site, page, api):
    study = api("", name="Mishaps", conditions=["unaided"], is_scripted=True)["id"]
    api(f"{study}/sentences/", sentences=THREE)
    api(f"{study}/launch/", now=True)
    eventually(lambda: api(f"{study}/")["stage"] == "revising")
    link = api(f"{study}/participants/invite/", count=1)[0]["link"]

    def type_and_wait(page, text):
        with page.expect_response(lambda response: response.status == 204 and sent(response.request) == text):
            page.get_by_label("Your wording").fill(text)

    def sent(request):
        return request.post_data_json["text"]

    with open_page(browser, site[0], None) as laptop, open_page(browser, site[0], None) as phone:
        laptop.goto(link)
        submit(laptop, "I agree")
        submit(laptop, "Begin")
        wording = laptop.get_by_label("Your wording")
        type_and_wait(laptop, "机の上の文です。")
        phone.goto(link)
        type_and_wait(phone, "電話の文です。")
        laptop.evaluate("dispatchEvent(new Event('focus'))")
        expect(wording).to_have_value("電話の文です。")

        laptop.wait_for_load_state()
        laptop.context.set_offline(True)
        wording.fill("圏外の文です。")
        laptop.get_by_role("button", name="Submit").click()
        expect(laptop.get_by_text("You are offline")).to_be_in_viewport()
        type_and_wait(phone, "電話の新しい文です。")
        phone.close()
        laptop.context.set_offline(False)
        expect(laptop.locator(".draft-notice blockquote")).to_have_text("電話の新しい文です。")
        expect(wording).to_have_value("圏外の文です。")
        laptop.get_by_role("button", name="Keep mine").click()

        button = laptop.get_by_role("button", name="Submit").bounding_box()
        laptop.mouse.click(button["x"] + 20, button["y"] + 10, click_count=2, delay=125)
        expect(laptop.locator("h1")).to_have_text(re.compile("2 of 3"))
        expect(laptop.locator(".draft-notice")).to_have_count(0)
        assert api(f"{study}/progress/")["answers"] == 1
    assert "圏外の文です。" in page.request.get(f"/api/studies/{study}/results/observations.csv").text()
