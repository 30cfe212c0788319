import json

import pytest
from django.test import Client

from detection.lexicon.classes import WORDNET_INDEX
from detection.lexicon.index import write_index
from revision.engines.models import ConfiguredEngine, Scope, StoredTranslation
from revision.studies.design.presets import PRESETS
from revision.studies.models import Item, Study
from tests.revision.projects.conftest import Team, get, post
from tests.revision.studies.conftest import FOREIGN, SENTENCES
from tests.revision.studies.scripts import ScriptedParticipant


def test_a_preset_gives_its_papers_protocol_and_says_where_it_departs(lab):
    table_2 = lab("uchimoto-table-2", engine="deepl")
    design = table_2.described()
    assert (design["conditions"], design["slots"], design["measure"]) == (["unaided", "underlines"], 4, "paper")
    assert not design["shows_target"]
    assert "Counterbalanced, which the paper was not" in design["notes"][0]
    table_2.change(slots=6)
    notes = " ".join(table_2.launched().study.frozen["notes"])
    assert "Changed from the preset: Translations for each attention check, Participants." in notes
    assert "can change without notice" in notes
    du = lab("du", is_scripted=False).described()
    assert du["scale"] == "four" and "no consent text" in du["notes"][-1]


@pytest.mark.parametrize("preset", ["uchimoto-rewrites", "sample", "du"])
def test_the_design_page_saves_what_it_shows(lab, preset):
    questions = [{"text": "Age?", "choices": ["<30", "30+"]}] if PRESETS[preset].kind == "revision" else []
    draft = lab(preset, glossary={"窓口": "help desk", "SLA": ""}, questions=questions)
    before = draft.described()
    page = ScriptedParticipant(draft.owner, f"/{draft.path}/design/").page
    typed = {}
    for name, value in page.find_class("design")[0].form_values():
        typed.setdefault(name, []).append(value)
    assert draft.owner.post(f"/{draft.path}/design/", typed | {"name": "Renamed"}).status_code == 302
    assert draft.described() == before | {"name": "Renamed"}
    assert "Renamed" in draft.owner.get(f"/{draft.path}/").text


UNSOUND = [
    {"conditions": []},
    {"conditions": ["hypnosis"]},
    {"slots": 0},
    {"threshold": 2},
    {"engine": "nothing"},
    {"target": "tlh"},
    {"questions": [{"text": "?"}]},
    {"questions": [{"text": "?" * 301, "choices": []}]},
    {"glossary": {"a\0": ""}},
    {"glossary": {"\ud800": ""}},
    {"completion_code": "a&b"},
]


def test_an_unsound_design_is_refused_whole(lab):
    draft = lab()
    before = draft.described()
    for design in UNSOUND:
        assert draft.change(name="Other", **design).status_code == 400, design
        assert draft.described() == before


def test_launch_names_what_is_wrong_with_the_sentences(lab):
    draft = lab(conditions=["unaided", "rewrites"])
    for sentences, practice, reason in [
        (SENTENCES[:1], [], "Add sentences"),
        ([*SENTENCES, "Hello there."], [], "not in the source language"),
        (SENTENCES, SENTENCES[:1], "seen twice"),
    ]:
        draft.do("sentences", sentences=sentences, practice=practice)
        assert reason in draft.attempt("launch").json()["detail"]
    assert draft.study.stage == "draft"


def test_sentences_come_from_a_file_once_each_and_a_sample_is_seeded(lab):
    draft, lines = lab(), [f"第{n}文です。" for n in range(30)]
    assert draft.upload("\r\n".join([*lines, "", lines[0]]).encode("cp932"), "文.txt").status_code == 200
    assert [item["text"] for item in get(draft.owner, f"{draft.path}/items")["results"]] == lines
    samples = []
    for seed in (1, 1, 2):
        draft.change(seed=seed)
        draft.upload("ID;Source;Reference\n" + "".join(f"1;{line};No.\n" for line in lines), size=5)
        samples.append(list(draft.study.items.values_list("text", "reference")))
    assert samples[0] == samples[1] != samples[2] and len(samples[0]) == 5 and samples[0][0][1] == "No."
    assert "these columns: source" in draft.upload("a,b\n1,2\n").json()["detail"]
    assert list(draft.study.items.values_list("text", "reference")) == samples[2]


def test_a_launched_design_is_frozen_and_a_copy_is_not(lab):
    running = lab().launched()
    assert running.study.frozen["signatures"].keys() == {"engine", "detector", "scores"}
    assert running.change(slots=3).status_code == 409
    assert running.attempt("sentences", sentences=["雨です。"]).status_code == 409
    assert running.attempt("launch").status_code == 409
    twin = Study.objects.get(pk=running.do("copy")["id"])
    assert (twin.stage, twin.frozen, twin.completion_code) == ("draft", None, "")
    assert list(twin.items.values_list("text", flat=True)) == SENTENCES


def test_a_projects_glossary_and_the_default_engine_cannot_reach_a_running_study(lab, work, settings):
    team = Team(work)
    team.add()
    post(team.owner, f"{team.path}/terms", text="猫", translations={"en": "moggy"})
    running = lab(owner=team.owner, shows_target=True, conditions=["back_translation"])
    running.do("sample", project=team.id, language="en")
    running.do("launch")
    post(team.owner, f"{team.path}/terms", text="猫", translations={"en": "feline"})
    settings.ORIKAESHI_ENGINE = "builtin"
    participant = running.participant().begin().work("check", "猫がいます。")
    work()
    assert "moggy" in participant.look().text_of("help") and "Zebra" in participant.text_of("help")


def test_a_changed_engine_pauses_the_study_until_it_is_put_back(lab, work, service):
    running = lab(conditions=["back_translation"]).launched(SENTENCES[:2])
    participant, late = running.participant().begin(), running.participant()
    participant.work("check", "雨が降ります。")
    ConfiguredEngine.objects.update(kind="libretranslate")
    work()
    assert running.study.participants.first().trials.first().attempts.get().analysis is None
    problem = running.described()["problem"]
    assert problem["code"] == "changed" and "→ libretranslate" in problem["detail"]
    assert "paused" in participant.work("answer", "雨が降ります。").says and "paused" in late.send("consent").says
    work()
    assert running.progress()["answers"] == running.progress()["untranslated"] == 1

    ConfiguredEngine.objects.update(kind="deepl")
    running.do("retry")
    assert running.described()["problem"] is None and running.progress()["untranslated"] == 0
    assert "Sentence 2 of 2" in participant.look().says

    ConfiguredEngine.objects.update(key="another", monthly_budget=10**6)
    assert running.described()["problem"] is None
    ConfiguredEngine.objects.update(key=service.key)
    participant.finish()
    work()
    ConfiguredEngine.objects.all().delete()
    running.do("start-grading")
    assert len(running.rater().finish()) == 3


def test_a_new_dictionary_pauses_the_study_until_the_change_is_accepted(lab, work, settings, tmp_path):
    running = lab(conditions=["back_translation"], slots=1).launched(SENTENCES[:2])
    frozen, participant = running.study.frozen, running.participant().begin()
    participant.work("answer", "雨が降ります。").work("check", "雪が降ります。")
    assert running.attempt("accept-changes").status_code == 409
    settings.ORIKAESHI_LEXICON = tmp_path
    write_index(tmp_path / WORDNET_INDEX, [("雨", "rain")])
    work()
    assert "lexicon: sudachi" in running.described()["problem"]["detail"] and "paused" in participant.look().says

    running.study.outputs.update(translation="Of the earlier engine", is_scored=True)
    assert running.attempt("accept-changes").json()["stage"] == "preparing"
    assert running.attempt("unlaunch").status_code == 409
    work()
    assert running.described()["problem"] is None and running.study.frozen == frozen
    assert all(FOREIGN in output.translation for output in running.study.outputs.all())
    assert participant.look().finish().code
    assert "with the earlier help: 1." in running.owner.get(f"/{running.path}/").text
    design = json.loads(running.owner.get(f"/api/{running.path}/results/design.json").getvalue())
    assert "wordnet" in design["amendments"][0]["signatures"]["scores"]


def test_a_launch_that_fails_says_why_and_can_be_taken_back(lab):
    ConfiguredEngine.objects.update(monthly_budget=5)
    draft = lab()
    cost = draft.do("sentences", sentences=SENTENCES)["cost"]
    assert 0 < cost["least"] <= cost["most"]
    draft.do("launch")
    assert draft.described()["problem"]["code"] == "budget"
    assert draft.do("unlaunch")["stage"] == "draft" and draft.change(slots=4).status_code == 200


def test_a_preview_leaves_nothing_in_the_study_and_deleting_leaves_nothing_at_all(lab):
    draft = lab(conditions=["unaided", "back_translation"], is_within=False)
    draft.do("sentences", sentences=[*SENTENCES, "雨です。"], practice=["雪です。"])
    link = draft.do("preview", condition="back_translation")["link"]
    previewer = ScriptedParticipant(Client(), link).begin()
    assert previewer.text_of("back") == "雪です。" and "This is a preview" in previewer.says
    assert previewer.finish().code == "PREVIEW"
    assert not draft.study.participants.exists() and draft.progress()["answers"] == 0
    assert [each["stage"] for each in get(draft.owner, "studies")["results"]] == ["draft"]
    draft.do("preview")
    assert Client().get(link).status_code == 404
    draft.do("launch")
    draft.participant().begin().finish(lambda sentence: "晴れです。")
    draft.work()
    assert draft.owner.delete(f"/api/{draft.path}/").status_code == 204
    assert not any(model.objects.exists() for model in (Study, Item, Scope, StoredTranslation))


def test_the_simulation_asks_for_more_participants_to_find_a_smaller_gain(lab):
    draft = lab(conditions=["unaided", "underlines"])
    draft.do("sentences", sentences=[f"第{n}文です。" for n in range(30)])
    large, small = (get(draft.owner, f"{draft.path}/plan", gain=gain)["participants"] for gain in (0.4, 0.2))
    assert large < small and small % 2 == 0
    assert f"With {large} participants" in draft.owner.get(f"/{draft.path}/plan/?baseline=47&gain=40").text
    assert draft.owner.get(f"/api/{draft.path}/plan/?gain=0.9").status_code == 400
