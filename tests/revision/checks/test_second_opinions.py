"""A chat model's opinion, by a button and as the measure. The stand-in says what a test tells it to."""

import json

import pytest
from django.core.management import call_command

from revision.engines.models import ConfiguredEngine, Spending
from tests.revision.conftest import checked, submit
from tests.revision.projects.conftest import Team, post
from tests.standins import KEY, STAND_INS

MESSAGE = "お茶はいかがですか。結構です。"


def remark(english):
    return {"ja": f"{english}（日本語）", "en": english}


def error(quote, severity="major"):
    return {"quote": quote, "kind": "opposite", "severity": severity, "explanation": remark("It reads as <b>yes</b>.")}


def saying(errors=(), questions=(), rewrites=(), about="結構です。"):
    def judge(data):
        silent = {"errors": [], "questions": [], "rewrites": []}
        said = {"errors": errors, "questions": questions, "rewrites": rewrites}
        return {
            "sentences": [
                {"id": each["id"], **(said if each["source"] == about else silent)} for each in data["sentences"]
            ]
        }

    return judge


QUESTION = {
    "quote": "結構",
    "kind": "yes_or_no",
    "question": remark("Do you accept?"),
    "readings": [
        {"label": remark("Yes"), "rewrite": "お願いします。"},
        {"label": remark("No"), "rewrite": "いりません。"},
    ],
}


@pytest.fixture
def chat():
    with STAND_INS["openai"]() as stand_in:
        stand_in.judge = saying([error("結構")], [QUESTION], ["お茶はいりません。"])
        fields = {"url": stand_in.url, "key": KEY, "model": stand_in.model, "languages": ["ja", "en"]}
        ConfiguredEngine.objects.create(name="chat", kind="openai", monthly_budget=10_000, **fields)
        yield stand_in


def asked(client, work, check):
    assert client.post(f"{check['url']}second-opinion/").status_code == 200
    work()
    return client.get(f"{check['url']}second-opinion/").json()


def test_nothing_is_sent_until_the_button_that_names_the_server_is_pressed(writer, colleague, chat, work):
    check = checked(writer, work, MESSAGE)
    page, panel = writer.get(f"/checks/{check['id']}/").text, f"/checks/{check['id']}/second-opinion/"
    assert "Ask chat for a second opinion" in page and "Text is sent to 127.0.0.1" in page
    assert writer.get(panel).status_code == 200 and colleague.post(panel).status_code == 404
    work()
    assert chat.requests == []

    writer.post(panel), writer.post(panel)
    work()
    shown = writer.get(panel).text
    assert "It reads as &lt;b&gt;yes" in shown and "Do you accept?" in shown and "has not been measured" in shown
    assert "Do you accept?（日本語）" in writer.get(panel, headers={"Accept-Language": "ja"}).text
    [request] = chat.requests
    instruction, data = (each["content"] for each in request.json["messages"])
    assert json.loads(data)["message"] == MESSAGE and "結構" not in instruction
    assert request.json["response_format"]["json_schema"]["strict"]
    assert Spending.objects.get().characters == len(data)


def test_its_wordings_are_translated_and_scored_as_a_check_of_them_would_be(writer, chat, work):
    first, second = asked(writer, work, checked(writer, work, MESSAGE))["opinions"]
    assert first == {"errors": [], "questions": [], "rewrites": []}
    assert [(each["start"], each["end"], each["severity"]) for each in second["errors"]] == [(0, 2, "major")]
    [rewrite], [question] = second["rewrites"], second["questions"]
    alone = checked(writer, work, rewrite["text"])["sentences"][0]["analysis"]
    assert rewrite == {name: alone[name] for name in ("text", "translation", "back_translation", "score", "verdict")}
    assert [each["text"] for each in question["readings"] if each["translation"].isascii()] == [
        "お願いします。",
        "いりません。",
    ]


def test_what_the_source_does_not_bear_out_is_dropped(writer, chat, work):
    rewrites = ["結構です。", "https://example.com を見てください。", "3杯ください。", "No, thanks.", "あ" * 500]
    chat.judge = saying([error("お茶"), error("")], [QUESTION | {"quote": "大丈夫"}], rewrites)
    assert not any(asked(writer, work, checked(writer, work, MESSAGE))["opinions"][1].values())


@pytest.mark.parametrize("reply", ["I cannot help.", '{"sentences": []}', '{"sentences": [{"id": 1}]}'])
def test_an_unusable_reply_is_a_problem_and_a_retry_asks_again(writer, chat, work, reply):
    check, working, chat.judge = checked(writer, work, MESSAGE), chat.judge, lambda data: reply
    assert asked(writer, work, check)["problem"]["code"] == "reply"
    chat.flavour, chat.judge = "plain", lambda data: f"```json\n{json.dumps(working(data))}\n```"
    assert asked(writer, work, check)["opinions"][1]["errors"]
    assert chat.requests[-1].json["response_format"] == {"type": "json_object"}


def test_a_long_message_is_asked_about_in_parts_within_the_budget(writer, chat, work):
    check = checked(writer, work, "".join(f"本を{count}冊読んだ。" for count in range(13)) + "\nhttps://example.com")
    ConfiguredEngine.objects.update(monthly_budget=100)
    assert (asked(writer, work, check)["problem"]["code"], chat.requests) == ("budget", [])
    ConfiguredEngine.objects.update(monthly_budget=10_000)
    assert [each is None for each in asked(writer, work, check)["opinions"]] == [False] * 13 + [True]
    assert len(chat.requests) == 2


@pytest.mark.parametrize(("severity", "verdict"), [("major", "failed"), ("minor", "unsure")])
def test_as_the_measure_it_decides_verdict_and_underline(writer, chat, work, severity, verdict):
    chat.judge = saying([error("本", severity)], about="私は本を読んだ。")
    check = checked(writer, work, "雨です。私は本を読んだ。", measure="chat")
    first, second = (each["analysis"] for each in check["sentences"])
    assert (first["verdict"], second["verdict"]) == ("passed", verdict)
    assert second["flagged"] == [{"start": 2, "end": 4, "reasons": [{"code": "opposite", "word": "本"}]}]
    assert not check["is_stale"] and check["reliability"]["measured"] == []
    assert asked(writer, work, check)["opinions"][1] == second["opinion"]
    assert len(chat.requests) == 1


def test_the_named_checks_apply_whatever_the_model_is_talked_into(writer, chat, work):
    check = checked(writer, work, "本を3冊読んだ。", translation="I read 5 books.", measure="chat")
    analysis = check["sentences"][0]["analysis"]
    assert (analysis["verdict"], analysis["opinion"]["errors"]) == ("failed", [])
    assert "number" in {reason["code"] for reason in analysis["reasons"]}


def test_without_a_chat_model_it_is_not_offered(writer, work):
    check = checked(writer, work, "雨です。")
    page = writer.get(f"/checks/{check['id']}/").text
    assert "second opinion" not in page and 'value="chat"' not in page
    for refused in (submit(writer, "雨です。", measure="chat"), writer.post(f"{check['url']}second-opinion/")):
        assert refused.status_code == 400 and "No chat model" in refused.text


def test_a_project_that_keeps_its_text_here_never_asks(chat, work):
    team = Team(work, engines={"en": "local"}, measure="meaning", keeps_text_here=True)
    team.add(MESSAGE)
    refused = team.change(measure="chat")
    assert refused.status_code == 400
    check = post(team.owner, f"sentences/{team.queue()[0]['id']}/checks", text="雨です。", language="en").json()
    work()
    assert "sends text to 127.0.0.1" in team.owner.post(f"{check['url']}second-opinion/").text
    assert "Ask chat" not in team.owner.get(f"/checks/{check['id']}/second-opinion/").text
    work()
    assert chat.requests == []


def test_a_project_with_it_as_the_measure_names_the_server_and_waits_for_the_estimate(chat, work):
    team = Team(work, engines={"en": "local"}, measure="chat")
    document = team.add(MESSAGE)
    assert "Text is sent to 127.0.0.1" in team.owner.get(f"/{team.path}/").text and chat.requests == []
    [estimate] = team.owner.get(f"/api/documents/{document}/").json()["estimates"]
    post(team.owner, f"documents/{document}/analyse")
    work()
    assert estimate["least"] <= Spending.objects.get().characters <= estimate["most"]
    assert team.queue()[0]["text"] == "結構です。"


def test_analyze_takes_it_as_the_measure_and_says_where_the_text_goes(chat, tmp_path, capsys):
    (path := tmp_path / "mail.txt").write_text(MESSAGE)
    call_command("analyze", str(path), "--json", "--suggest", "--measure", "chat")
    printed = capsys.readouterr()
    second = json.loads(printed.out.splitlines()[1])
    assert second["verdict"] == "failed" and second["opinion"]["rewrites"][0]["translation"].isascii()
    assert "sent to 127.0.0.1" in printed.err
