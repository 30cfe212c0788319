"""The steps of `docs/tutorials/study.md`. Its participants and its rater are scripts, and the study says so."""

import re
from typing import NamedTuple

from playwright.sync_api import expect

from recipes.screenshots.visitors import Visitor


class Part(NamedTuple):
    """What the scripts do with one sentence."""

    unaided: str
    good_translation: str  # a pattern


PARTS = {
    "納期は目と鼻の先です。": Part("納期は目と鼻の先だ。", "close|near|soon"),
    "父は匙を投げた。": Part("父は諦めた。", r"gave up\."),
    "彼は鯖を読む。": Part("彼はサバを読む。", "number|figure"),
    "この件は白紙に戻します。": Part("この件は最初からやり直します。", "square one|start|again"),
}


def follow(experimenter: Visitor) -> None:
    page = experimenter.page
    _design(experimenter)
    experimenter.open("Invite participants")
    experimenter.fill("How many", "2")
    experimenter.look("study-nobody")
    experimenter.press("Make links")
    for link in _unused_links(experimenter):
        _take_part(experimenter.site.visitor(), link)
    experimenter.open("Overview")
    expect(page.locator("#progress")).to_contain_text("2 / 2")
    experimenter.look("study-progress")
    experimenter.press("Start the grading")
    experimenter.open("Invite raters")
    experimenter.press("Make links")
    _grade(experimenter.site.visitor(), *_unused_links(experimenter))
    experimenter.open("Overview")
    experimenter.press("Close the study")
    experimenter.open("Results")
    expect(page.locator(".tally span", has_text="Raters counted").locator("b")).to_have_text("1")
    experimenter.picture("tutorials/study-results", page.locator(".project-head"), page.locator("section.card").first)
    observations = experimenter.download("observations.csv").read_text(encoding="utf-8-sig")
    assert all(sentence in observations for sentence in PARTS)


def _design(experimenter: Visitor) -> None:
    page = experimenter.page
    experimenter.open("Studies")
    experimenter.fill("Name", "Pilot")
    experimenter.press("Create study")
    experimenter.fill("Sentences to revise", "\n".join(PARTS))
    experimenter.press("Save the sentences")
    experimenter.open("Change the design")
    page.get_by_label("Scripts take part, not people").check()
    experimenter.fill("Seed", "1")  # so that the pictures are the same each time
    page.get_by_label("Back translation only").uncheck()
    page.get_by_label("Underlines and table").uncheck()
    page.get_by_label("Participants", exact=True).fill("2")
    experimenter.fill("Raters for each translation", "1")
    experimenter.look("study-design")
    experimenter.press("Save the design")
    experimenter.look("study-draft")
    experimenter.press("Launch")


def _unused_links(experimenter: Visitor) -> list[str]:
    return re.findall(r"http\S+", experimenter.page.get_by_label("Links not yet used").input_value())


def _take_part(participant: Visitor, link: str) -> None:
    page = participant.page
    page.goto(link)
    participant.press("I agree, and will take part")
    participant.press("Begin")
    for _ in PARTS:
        original = page.locator("#original").inner_text()
        if page.locator("#help").count():
            expect(page.locator("#help")).to_have_attribute("aria-busy", "false")
        if (offers := page.locator("#help .offer:not(.meaning)")).count():
            if original == next(iter(PARTS)):
                participant.picture("tutorials/study-participant", page.locator(".step"), offers.first)
            offers.first.click()
            expect(page.get_by_label("Your wording")).not_to_have_value(original)
            expect(page.locator("#help")).to_have_attribute("aria-busy", "false")
        else:
            participant.fill("Your wording", PARTS[original].unaided)
        participant.press("Submit and go on")
    if page.get_by_role("button", name="Finish").count():
        participant.press("Finish")
    expect(page.locator("#code")).to_be_visible()


def _grade(rater: Visitor, link: str) -> None:
    page = rater.page
    page.goto(link)
    rater.press("I agree, and will take part")
    rater.look("study-rater")
    while not page.locator("#code").count():
        if page.locator(".revision").count():
            for choice in page.get_by_label("The meaning is kept").all():
                choice.check()
        else:
            translation = page.locator("#translation-graded").inner_text()
            is_good = re.search(PARTS[page.locator("#source").inner_text()].good_translation, translation)
            asked = re.search(r"Please choose “(.+)”", translation)
            grade = asked[1] if asked else "Good" if is_good else "Poor"
            page.get_by_role("radio", name=re.compile(rf"^\s*\d {grade}")).check()
        rater.press("Submit and go on")
