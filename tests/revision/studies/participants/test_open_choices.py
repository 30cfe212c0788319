"""Questions as an option of a study's design."""

from importlib import import_module

import pytest
from django.apps import apps

from detection.questions import finder
from revision.studies.design import snapshots
from revision.studies.models import Study, Trial
from tests.revision.studies.conftest import FOREIGN

OPEN, DECLINED = "領収書は結構です。", "領収書は必要ありません。"


@pytest.mark.parametrize(
    ("asks", "condition", "is_asked"),
    [(True, "underlines", True), (False, "underlines", False), (True, "back_translation", False)],
)
def test_questions_need_the_option_and_a_condition_with_underlines(lab, monkeypatch, asks, condition, is_asked):
    participant = lab(conditions=[condition], asks_questions=asks).launched([OPEN]).participant().begin()
    assert ("Do you accept, or decline?" in participant.says) == is_asked
    assert (DECLINED in participant.values_of("take")) == is_asked
    assert FOREIGN not in participant.received[-1]
    # Only a study whose participants would see the difference pauses for other questions.
    monkeypatch.setattr("detection.questions.finder.signature", lambda: "edited")
    assert bool(snapshots.changes(Study.objects.get())) == is_asked


def test_a_reading_is_shown_with_its_translation_and_logged_when_taken(lab, work):
    running = lab(conditions=["underlines"], asks_questions=True, shows_target=True).launched([OPEN])
    participant = running.participant().begin()
    assert all(FOREIGN in each.text_content() for each in participant.page.xpath("//button[@name='take']"))
    participant.work("", OPEN, take=DECLINED)
    work()
    assert participant.look().text_of("text") == DECLINED
    assert Trial.objects.get().suggestion_log[DECLINED] == {"origin": "reading", "is_taken": True}


@pytest.mark.parametrize("asks", [True, False])
def test_a_study_whose_signatures_held_the_version_of_the_questions_goes_on(lab, asks):
    study = lab(conditions=["underlines"], asks_questions=asks).launched([OPEN]).study
    for signature in study.instruments.values():
        signature["models"].pop("questions", None)
        signature["questions"] = finder.signature()
    study.save()
    import_module("revision.studies.migrations.0008_questions_among_models").upgrade(apps, None)
    assert not snapshots.changes(Study.objects.get())
