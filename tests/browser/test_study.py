"""Whole studies on a real server. Every participant and rater here is a script."""

import csv
import io
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import open_page
from tests.revision.studies.scripts import ScriptedParticipant
from tests.servers import eventually

SENTENCES = ["彼は鯖を読む。", "父は匙を投げた。"]
REVISIONS = {SENTENCES[0]: "彼は数をごまかす。", SENTENCES[1]: "=父は犬が好きだ。"}


def submit(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def design(page):
    page.goto("/studies/")
    page.get_by_label("Name").fill("Scripted rehearsal")
    page.get_by_label("3.2: Table 2").check()
    submit(page, "Create study")
    expect(page.get_by_text("Counterbalanced, which the paper was not")).to_be_visible()
    page.get_by_label("Sentences to revise").fill("\n".join(SENTENCES))
    submit(page, "Save the sentences")
    page.get_by_role("link", name="Change the design").click()
    page.get_by_label("Scripts take part, not people").check()
    page.get_by_label("Participants", exact=True).fill("2")
    page.get_by_label("Questionnaire").fill("母語ですか | はい | いいえ")
    page.get_by_label("Translations for each attention check").fill("0")
    submit(page, "Save the design")
    submit(page, "Launch")


def take_part(page, link):
    """In Japanese. The tab is closed once on the way."""
    page.goto(f"{link}?PROLIFIC_PID=script1&SESSION_ID=1")
    submit(page, "同意して参加する")
    submit(page, "始める")
    with page.expect_response(lambda response: "%E9%80%94%E4%B8%AD" in (response.request.post_data or "")):
        page.get_by_label("書き換えた文").fill("途中")
    own_link = page.url
    page.close()
    page = page.context.new_page()
    page.goto(own_link)
    expect(page.get_by_label("書き換えた文")).to_have_value("途中")
    for _ in SENTENCES:
        revision = REVISIONS[page.locator("#original").text_content()]
        page.get_by_label("書き換えた文").fill(revision)
        if page.locator("#help").count():
            page.keyboard.press("Enter")
            expect(page.locator("#help[aria-busy=false] .source")).to_have_text(revision)
            expect(page.locator("#help svg")).to_be_visible()
            page.set_viewport_size({"width": 360, "height": 700})
            assert page.locator("#help th").evaluate_all("all => all.every(th => th.scrollWidth <= th.clientWidth)")
        submit(page, "提出して次へ")
    page.get_by_label("はい").check()
    submit(page, "完了する")
    expect(page.get_by_role("link", name="Prolific に戻る")).to_be_visible()


def grade(page, link):
    """By keyboard: 4 for everything, and the second sentence's revision has lost its meaning."""
    page.goto(link)
    submit(page, "I agree")
    while not page.locator("#code").count():
        page.wait_for_load_state()
        if page.locator(".revision").count():
            page.keyboard.press("2" if "犬" in page.locator(".revision").text_content() else "1")
        else:
            page.keyboard.press("4")
        with page.expect_navigation():
            page.keyboard.press("Enter")


@pytest.mark.slow
def test_a_study_runs_from_design_to_export(browser, site, page):
    server = site[0]
    page.on("dialog", lambda dialog: dialog.accept())
    design(page)
    page.get_by_role("link", name="Invite participants").click()
    link = page.locator("#open-link").text_content()
    with open_page(browser, server, None, locale="ja-JP") as guest:
        take_part(guest, link)
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        assert ScriptedParticipant(client, link).begin().finish().send("questionnaire").code

    page.get_by_role("link", name="Overview").click()
    expect(page.locator("#progress")).to_contain_text("2 / 2")
    submit(page, "Start the grading")
    page.get_by_role("link", name="Invite raters").click()
    submit(page, "Make links")
    with open_page(browser, server, None) as guest:
        grade(guest, page.get_by_label("Links not yet used").input_value().split("\t")[1])

    page.get_by_role("navigation", name="Study").get_by_role("link", name="Results").click()
    with page.expect_download() as download:
        page.locator('a[href$="/observations.csv"]').click()
    rows = list(csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig"))))
    assert {row["scripted"] for row in rows} == {"1"} and {row["grade"] for row in rows} == {"4"}
    revised = {(row["participant"], row["original"]): row for row in rows if row["version"] == "revised"}
    assert len(rows) == 6 and len(revised) == 4
    kept, changed = (revised["scripted-P001", sentence] for sentence in SENTENCES)
    assert (kept["text"], kept["kept_meaning"], kept["acceptable"]) == (REVISIONS[SENTENCES[0]], "1", "1")
    assert changed["text"].endswith(REVISIONS[SENTENCES[1]]) and not changed["text"].startswith("=")
    assert (changed["kept_meaning"], changed["acceptable"]) == ("0", "0")
    for row in (kept, changed):
        assert float(row["active_seconds"]) > 0 and int(row["edits"]) > 0
        assert row["attempts"] == str(int(row["condition"] == "underlines"))
        assert row["condition"] != revised["scripted-P002", row["original"]]["condition"]


@pytest.mark.slow
def test_fifty_participants_at_once_lose_no_answer_and_get_no_sentence_twice(site, page):
    server = site[0]
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "orikaeshi_csrf")

    def api(path, **fields):
        response = page.request.post(f"/api/studies/{path}", data=fields, headers={"X-CSRFToken": token})
        assert response.ok, response.text()
        return response.json()

    def read(path=""):
        return page.request.get(f"/api/studies/{study['id']}/{path}").json()

    conditions, count = ["unaided", "back_translation"], 50
    study = api("", name="Scripted crowd", is_scripted=True, conditions=conditions, slots=count, questions=[])
    api(f"{study['id']}/sentences/", sentences=SENTENCES)
    api(f"{study['id']}/launch/")
    eventually(lambda: read()["stage"] == "revising")
    gate = Barrier(count + 2)  # two too many

    def take_part(number):
        with httpx.Client(base_url=server.url, trust_env=False, timeout=120, verify=False) as client:
            script, answers = ScriptedParticipant(client, study["open_links"]["participant"]), []
            gate.wait(120)
            if "is full" in script.send("consent").says:
                return None
            script.send("begin")
            while script.sentence:
                answers.append((script.sentence, text := f"{number}番です。{script.sentence}"))
                position = script.values_of("position")[0]
                for _click in range(2 if number % 5 == 0 else 1):
                    assert script.send("answer", position=position, text=text).status == 200
            assert script.code
            return answers

    with ThreadPoolExecutor(count + 2) as pool:
        given = list(filter(None, pool.map(take_part, range(count + 2))))
    assert len(given) == count and all(sorted(sentence for sentence, _ in each) == sorted(SENTENCES) for each in given)
    assert sorted(each["slot"] for each in read("participants/")["results"]) == list(range(count))
    api(f"{study['id']}/start-grading/")
    eventually(lambda: read()["stage"] == "grading")
    exported = page.request.get(f"/api/studies/{study['id']}/results/observations.jsonl").text().splitlines()
    stored = [row for row in map(json.loads, exported) if row["version"] == "revised"]
    assert sorted((row["original"], row["text"]) for row in stored) == sorted(pair for each in given for pair in each)
    assert set(Counter((row["original"], row["condition"]) for row in stored).values()) == {count // 2}
    assert "Traceback" not in server.log
