import json
from datetime import timedelta

import pytest
from django.core import serializers
from django.test import Client
from django.utils import timezone

from revision.checks.models import AcceptedRewrite
from revision.engines.models import ConfiguredEngine, StoredTranslation
from revision.studies import pace
from revision.studies.design.questionnaire import usual_questions
from revision.studies.models import Attempt, Card, Condition, Item, Output, Participant, Trial
from tests.revision.studies.conftest import FOREIGN, SENTENCES, translate
from tests.revision.studies.scripts import ScriptedParticipant

PROLIFIC = "?PROLIFIC_PID=5f1e00aa&STUDY_ID=s1&SESSION_ID=abc"
IDIOM = "彼は鯖を読む。"


def test_a_participant_goes_from_consent_to_a_code_and_can_come_back_at_any_point(lab):
    questions = [{"text": "Native?", "choices": ["yes", "no"]}, {"text": "Remarks", "choices": []}]
    running = lab(questions=questions, consent="Run by <b>us</b>.").launched(practice=["雪です。"])
    participant = running.participant()
    assert "Run by <b>us</b>." in participant.says and "outside translation service" in participant.says
    assert participant.send("answer", position=1, text="雨。").status == 400
    assert "Practice 1 of 1" in participant.begin().says
    participant.work("answer", "雪が降ります。").work("save", "書きかけ", active_seconds=9999, edits=4)

    again = ScriptedParticipant(Client(), participant.link)
    assert "Sentence 1 of 4" in again.says and again.text_of("text") == "書きかけ"
    assert again.finish(lambda sentence: sentence + "</textarea>はい").code is None
    assert again.send("questionnaire", **{"question-0": "7"}).code is None
    again.send("questionnaire", **{"question-0": "1", "question-1": "=1+1"})
    assert again.code == running.study.completion_code != "" and "prolific" not in again.received[-1]

    stored = Participant.objects.get()
    assert (stored.pseudonym, stored.state, stored.answers) == ("scripted-P001", "finished", ["no", "=1+1"])
    first = stored.trials.get(position=2)
    assert first.edits == 4 and first.edit_distance == 13
    assert first.active_seconds <= (first.answered_at - first.shown_at).total_seconds() + 0.05
    assert stored.trials.last().active_seconds is None
    assert sorted(Output.objects.exclude(trial=None).values_list("item__text", flat=True)) == sorted(SENTENCES)


def test_the_usual_questions_are_asked_in_the_participants_language_and_stored_in_the_designs(lab):
    running = lab(questions=[usual_questions()[0], {"text": "Yes", "choices": []}]).launched(SENTENCES[:1])
    participant = ScriptedParticipant(Client(HTTP_ACCEPT_LANGUAGE="ja"), running.participant().link).begin().finish()
    assert "いいえ" in participant.says and "native" not in participant.says and "Yes" in participant.says
    participant.send("questionnaire", **{"question-0": "1"})
    assert Participant.objects.get().answers == ["No", ""]


def test_a_second_click_or_tab_cannot_answer_the_next_sentence(lab):
    participant = lab().launched().participant().begin()
    other_tab = ScriptedParticipant(Client(), participant.link)
    participant.work("answer", "一つ目です。")
    assert participant.send("answer", position=1, text="一つ目です。").status == 200
    assert "was not saved" in other_tab.work("answer", "別の文です。").says
    assert participant.send("answer", position=4, text="先の文です。").status == 400
    assert list(Trial.objects.exclude(answered_at=None).values_list("text", flat=True)) == ["一つ目です。"]


def test_a_refused_answer_stays_in_the_box(lab):
    participant = lab().launched().participant().begin()
    for text, reason in [(" ", "empty"), ("I saw a cat.", "language of the original"), ("あ" * 500, "within")]:
        assert reason in participant.work("answer", text).says
        assert participant.text_of("text") == text and "Sentence 1 of" in participant.says


@pytest.mark.parametrize("condition", Condition.values)
def test_what_a_condition_hides_is_on_no_route(lab, work, condition):
    running = lab(conditions=[condition], measure="meaning").launched([IDIOM])
    participant = running.participant().begin()
    participant.work("check", "私は鯖を読む。")
    work()
    participant.look()
    for attempt in ["", *Attempt.objects.values_list("pk", flat=True), "x"]:
        participant.received.append(participant.client.get(f"{participant.link}help/?attempt={attempt}").text)
    fields = {"action": "check", "position": 1, "text": IDIOM}
    participant.received.append(participant.client.post(participant.link, fields, HTTP_HX_REQUEST="true").text)
    ConfiguredEngine.objects.update(monthly_budget=0)
    participant.work("check", "鯖が泳ぎます。")
    work()
    assert ("not available" in participant.look().says) == (condition != "unaided")

    everything = "".join(participant.received).replace('<html lang="en">', "")
    for hidden in (FOREIGN, "English", 'lang="en"', "deepl", "DeepL", "budget", "target:"):
        assert hidden not in everything
    level = Condition.values.index(condition)
    assert ("不明" in everything) == (level >= 1)
    for sign in ("<mark ", "<table>", "<svg", 'class="badge', 'class="why '):
        assert (sign in everything) == (level >= 2), sign
    assert (">Rewrites<" in everything) == (level == 3)
    assert Attempt.objects.exists() == (level >= 1)


def test_within_subjects_a_sentence_prepared_for_rewrites_shows_only_what_its_own_condition_allows(lab):
    running = lab(conditions=["unaided", "rewrites"], shows_target=True).launched([IDIOM, "鯖を読むな。"])
    participant, pages = running.participant().begin(), {}
    for trial in Trial.objects.all():
        pages[trial.condition] = participant.received[-1]
        if trial.condition == "unaided":
            assert "not offered" in participant.work("", "雨。", take=trial.item.suggestions[0]["text"]).says
        participant.work("answer", participant.sentence)
    assert FOREIGN in pages["rewrites"] and 'name="take"' in pages["rewrites"]
    assert (
        FOREIGN not in pages["unaided"]
        and "不明" not in pages["unaided"]
        and "take" not in pages["unaided"].replace("take-part", "")
    )


def test_suggestions_are_logged_and_one_participants_never_reach_another(lab, work):
    running = lab(conditions=["rewrites"]).launched([IDIOM])
    AcceptedRewrite.objects.create(owner=running.owner.user, old="鯖を読む", new="秘密を話す")
    first = running.participant().begin()
    offered = first.values_of("take")
    first.look().work("", IDIOM, take=offered[0])
    work()
    assert first.look().text_of("text") == first.text_of("back") == offered[0]
    first.work("answer", offered[0])
    trial = Trial.objects.get()
    assert (trial.suggestions_seen, trial.suggestions_taken, trial.attempt_count) == (len(offered), 1, 1)

    second = running.participant().begin()
    assert second.values_of("take") == offered
    second.work("check", "私は鯖を読む。")
    work()
    assert second.look().values_of("take") and "秘密" not in second.received[-1]
    theirs = Attempt.objects.get(trial=trial).pk
    assert not second.client.get(f"{second.link}help/?attempt={theirs}").text


def test_checks_are_limited_and_a_repeat_is_free(lab, work):
    participant = lab(conditions=["back_translation"], most_attempts=2).launched().participant().begin()
    for text in ("一です。", "一です。", participant.sentence, "二です。"):
        assert participant.work("check", text).status == 200
    assert "all your checks" in participant.work("check", "三です。").says
    work()
    assert participant.work("check", "一です。").text_of("back") == "一です。"
    assert Attempt.objects.count() == 2 and participant.work("answer", "三です。").status == 200


def test_an_open_link_gives_a_slot_only_on_consent_and_only_once(lab):
    running = lab().launched()
    visitor = running.visitor()
    address = visitor.link
    assert not Participant.objects.exists()
    response = visitor.client.get(address)
    assert response.headers["Referrer-Policy"] == "same-origin"
    own = visitor.send("consent").link
    visitor.link = address
    assert visitor.send("consent").link == own == running.visitor(client=visitor.client).link
    running.visitor().send("consent")
    assert "is full" in running.visitor().says and "is full" in running.participant().says
    Participant.objects.last().delete()
    assert "is full" in running.visitor().send("consent").says and Participant.objects.count() == 2
    running.do("replace-links")
    assert Client().get(address).status_code == 404 and visitor.look().status == 200


def test_prolific_brings_a_participant_back_and_their_id_is_kept_nowhere(lab):
    running = lab().launched(SENTENCES[:2])
    participant = running.visitor(query=PROLIFIC).begin()
    participant.work("answer", "一つ目です。")
    returned = running.visitor(query=PROLIFIC)
    assert "Sentence 2 of 2" in returned.says
    assert "already joined" in running.visitor(query=PROLIFIC.replace("abc", "guess")).says
    assert "lacks your Prolific ID" in running.visitor(query="?PROLIFIC_PID={{%PROLIFIC_PID%}}").says
    [link] = returned.finish().page.xpath("//a[@rel='noreferrer']/@href")
    assert link == f"https://app.prolific.com/submissions/complete?cc={running.study.completion_code}"
    assert "5f1e00aa" not in serializers.serialize("json", Participant.objects.all())
    assert [each["state"] for each in running.do("find", prolific_id="5F1E00AA ")] == ["finished"]


def test_a_dropouts_slot_goes_to_a_newcomer_but_only_when_it_is_needed(lab):
    running = lab(conditions=["unaided", "back_translation"]).launched(SENTENCES[:2])
    idle = running.participant().begin().work("answer", "一つ目です。")
    Participant.objects.update(seen_at=timezone.now() - timedelta(hours=2))
    running.participant().begin().finish()
    assert running.progress()["dropped"] == 0
    newcomer = running.participant().begin()
    first, _, third = Participant.objects.all()
    assert (first.state, third.slot) == ("dropped", first.slot)
    assert list(first.trials.values_list("item", "condition")) == list(third.trials.values_list("item", "condition"))
    assert "has ended" in idle.work("answer", "二つ目です。").says
    waiting = running.participant().send("consent")
    assert "is full" in waiting.says
    running.do(f"participants/{third.pk}/drop")
    assert waiting.begin().sentence and "has ended" in newcomer.look().says
    running.do("start-grading")
    assert Output.objects.exclude(card=None).count() == 4


def test_joining_and_withdrawing_cannot_go_on_for_ever(lab, monkeypatch):
    running = lab(slots=1).launched()
    monkeypatch.setattr("revision.studies.enrolment.SPARE_ARRIVALS", 0)
    for _ in range(5):
        running.visitor().send("consent").withdraw()
    assert "is full" in running.visitor().send("consent").says


def test_withdrawal_deletes_all_that_was_theirs_and_nothing_else(lab, work):
    running = lab(conditions=["back_translation"]).launched(SENTENCES[:2])
    running.participant().begin().finish(lambda sentence: "皆の文です。")
    work()
    others = set(StoredTranslation.objects.values_list("pk", flat=True))
    leaving = running.participant().begin().work("check", "内緒の下書きです。")
    leaving.work("answer", "内緒の答えです。").finish(lambda sentence: "皆の文です。")
    running.do("start-grading")
    assert len(running.rater().finish()) == 5

    def stored():
        rows = [row for model in (StoredTranslation, Trial, Attempt, Output, Card, Item) for row in model.objects.all()]
        return json.dumps(serializers.serialize("python", rows), default=str, ensure_ascii=False)

    secrets = ["内緒", translate("内緒", "ja", "en")]
    assert all(secret in stored() for secret in secrets)
    assert leaving.client.get(f"{leaving.link}withdraw/").status_code == 200 and Participant.objects.count() == 2
    assert "has been deleted" in leaving.withdraw().says
    work()
    assert not any(secret in stored() for secret in secrets)
    assert set(StoredTranslation.objects.values_list("pk", flat=True)) == others
    assert leaving.look().status == 404
    assert [running.progress()[name] for name in ("withdrawn", "cards", "grades")] == [1, 4, 4]


def test_a_page_that_has_not_seen_the_newest_draft_cannot_replace_or_answer_it(lab):
    laptop = lab().launched().participant().begin()
    phone = ScriptedParticipant(Client(), laptop.link)
    old, new = ({name: each.values_of(name)[0] for name in ("tab", "base", "position")} for each in (laptop, phone))
    assert laptop.send("save", text=old["base"], **old).status == 204
    for text in ("電話の文です。", "電話の新しい文です。"):  # it never hears that the first was saved
        assert phone.send("save", text=text, **new).status == 204
    assert laptop.send("save", text=old["base"], **old).status == 409
    laptop.send("answer", text="古い文です。", **old)
    assert (laptop.text_of("text"), laptop.text_of("unsent")) == ("電話の新しい文です。", "古い文です。")
    assert not Trial.objects.exclude(answered_at=None).exists()
    phone.send("answer", text="電話の新しい文です。", **new)
    assert laptop.send("save", text="古い文です。", **old).status == 410


def test_a_tap_on_a_page_that_has_only_just_appeared_counts_for_nothing(lab, monkeypatch):
    running = lab(is_scripted=False, questions=[{"text": "Remarks", "choices": []}]).launched(SENTENCES[:2])

    def refused_until_read(step):
        monkeypatch.setattr(pace, "LEAST_TO_READ", timedelta(hours=1))
        assert "was not counted" in step().says
        monkeypatch.setattr(pace, "LEAST_TO_READ", timedelta(0))
        assert step().status == 200

    participant = running.participant().send("consent")
    refused_until_read(lambda: participant.send("begin"))
    refused_until_read(lambda: participant.work("answer", participant.sentence))
    monkeypatch.setattr(pace, "LEAST_TO_READ", timedelta(hours=1))
    assert "Sentence 2 of 2" in participant.says and participant.work("answer", "別の文です。").status == 200
    refused_until_read(lambda: participant.send("questionnaire"))
    running.do("start-grading")
    rater = running.rater()
    while not rater.revisions:
        refused_until_read(lambda: rater.grade(4))
    refused_until_read(rater.judge)


def test_prolific_gets_back_one_whom_the_grading_cut_short_and_one_who_withdrew_stays_out(lab):
    running = lab().launched(SENTENCES[:1])
    other = PROLIFIC.replace("5f1e", "77aa")
    running.visitor(query=other).begin().withdraw()
    assert "cannot join it again" in running.visitor(query=other.replace("abc", "new")).send("consent").says
    slow = running.visitor(query=PROLIFIC).begin()
    running.participant().begin().finish()
    running.do("start-grading")
    for page in (slow.work("answer", "遅い文です。"), running.visitor(query=PROLIFIC)):
        assert page.code == running.study.completion_code and "Return to Prolific" in page.says
    assert SENTENCES[0] in running.owner.get(f"/{running.path}/sentences/").text


def test_a_check_that_the_service_fails_costs_nothing(lab, work):
    participant = lab(conditions=["back_translation"], most_attempts=1).launched().participant().begin()
    ConfiguredEngine.objects.update(monthly_budget=0)
    participant.work("check", "一です。")
    work()
    assert "not available" in participant.look().says and "this sentence: 1" in participant.says
    ConfiguredEngine.objects.update(monthly_budget=None)
    participant.work("check", "二です。")
    work()
    assert participant.look().text_of("back") == "二です。" and "this sentence: 0" in participant.says
    assert Trial.objects.first().attempt_count == Attempt.objects.count() == 1
