"""LanguageTool's protocol in one process. A request's wait for the worker is spent doing the worker's turns."""

import json
from datetime import timedelta
from time import monotonic
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from revision.accounts.models import ApiToken, User
from revision.clients import sent_text
from revision.clients.models import Address, Preferences, SentSentence
from revision.engines.models import ConfiguredEngine
from revision.jobs import presence
from revision.jobs.models import Worker
from tests.revision.routes import routes

ASKED, FAILING = "明日は結構です。", "彼は鰯と鯵を釣りに行った。"


class Program:
    def __init__(self, user):
        self.secret = Address(owner=user, name="Editor").issue()
        self.url = f"/lt/{self.secret}/v2/"

    def post(self, **fields):
        presence.beat()
        return Client(enforce_csrf_checks=True).post(self.url + "check", {"language": "ja-JP"} | fields)

    def matches(self, text=None, **fields):
        response = self.post(**fields, **({} if text is None else {"text": text}))
        assert response.status_code == 200, response.text
        return response.json()["matches"]


@pytest.fixture
def program(writer, work, monkeypatch):
    """Only a look that finds nothing to do takes any time, so a busy machine misses no deadline."""
    clock = SimpleNamespace(now=monotonic())

    def sleep(seconds):
        clock.now += 0 if work(1) else 1

    monkeypatch.setattr(sent_text, "time", SimpleNamespace(sleep=sleep, monotonic=lambda: clock.now))
    return Program(writer.user)


@pytest.fixture
def outside(deepl, settings):
    settings.ORIKAESHI_ENGINE = ""
    fields = {"url": deepl.url, "key": deepl.key, "languages": ["ja", "en"], "is_default": True}
    ConfiguredEngine.objects.create(name="deepl", kind="deepl", **fields)
    return deepl


def applied(text, match, replacement):
    units, start = text.encode("utf-16-le"), 2 * match["offset"]
    before, after = units[:start], units[start + 2 * match["length"] :]
    return before.decode("utf-16-le") + replacement["value"] + after.decode("utf-16-le")


def questions(matches):
    return [match for match in matches if match["rule"]["id"].startswith("QUESTION_")]


def test_each_replacement_gives_a_reading_or_a_rewrite_and_changes_nothing_else(program):
    before, after = "😀𠮷\r\n\r\n> ", "\r\n"
    for sentence in (ASKED, FAILING):
        matches = program.matches(text := before + sentence + after)
        row = SentSentence.objects.get(text=sentence)
        readings = [reading for each in row.analysis["questions"] for reading in each["readings"]]
        made = {
            applied(text, each, new) for each in matches if each["sentence"] == sentence for new in each["replacements"]
        }
        assert made and made <= {before + each["text"] + after for each in readings + row.rewrites}
        assert made >= {before + each["text"] + after for each in readings}


def test_markup_is_counted_in_offsets_and_never_replaced(program):
    parts = [{"markup": "<p>😀"}, {"text": "明日"}, {"markup": "<b>"}, {"text": "は結構です。"}, {"markup": "</b>"}]
    parts += [{"markup": "<br>", "interpretAs": "\n\n"}, {"text": "Thanks"}]
    whole = "".join(part.get("text") or part["markup"] for part in parts)
    [plain], [match] = (
        questions(program.matches(ASKED)),
        questions(program.matches(data=json.dumps({"annotation": parts}))),
    )
    assert [applied(whole, match, each) for each in match["replacements"]] == [
        f"<p>😀明日<b>{applied(ASKED, plain, each)[2:]}</b><br>Thanks" for each in plain["replacements"]
    ]
    split = [{"text": "明日は結"}, {"markup": "<i>"}, {"text": "構です。"}]
    [match] = questions(program.matches(data=json.dumps({"annotation": split})))
    assert all("<i>" in applied("明日は結<i>構です。", match, each) for each in match["replacements"])
    assert len(match["replacements"]) < len(plain["replacements"])


def test_rules_and_categories_can_be_switched_off(program):
    def rules(**fields):
        return {match["rule"]["id"] for match in program.matches(ASKED + FAILING, **fields)}

    every, asked = rules(), "QUESTION_YES_OR_NO"
    assert every > {asked}
    assert rules(disabledRules=f"OTHER,{asked}") == every - {asked}
    assert rules(enabledRules=asked, enabledOnly="true") == {asked}
    assert rules(disabledCategories="TRANSLATION_QUESTIONS") == {each for each in every if "QUESTION" not in each}
    assert rules(mode="textLevelOnly") == set()


def test_the_language_is_detected_and_messages_follow_the_mother_tongue(program):
    def language(text, **fields):
        return program.post(text=text, language="auto", **fields).json()["language"]["code"]

    assert language(f"OK!\n\n{ASKED}") == language("") == "ja-JP"
    assert language("I will be away next Monday.", preferredVariants="de-DE,en-GB") == "en-GB"
    [japanese], [english] = (questions(program.matches(ASKED, motherTongue=each)) for each in ("", "en-US"))
    [question] = SentSentence.objects.get(text=ASKED).analysis["questions"]
    assert {"ja": japanese["message"], "en": english["message"]} == question["question"]


def test_an_outside_engine_gets_nothing_until_it_is_allowed_and_then_only_new_sentences(program, outside, writer):
    program.matches("雨が降った。")
    assert writer.post("/accounts/programs/preferences/", {"engine": "deepl"}).status_code == 400
    program.matches("風が吹いた。")
    assert not outside.requests
    writer.post("/accounts/programs/preferences/", {"engine": "deepl", "allows_outside": "on"})
    mail = "".join(f"{name}を買った。" for name in "本傘靴鯖")
    matches = program.matches(mail)
    assert "鯖を買った。" in {match["sentence"] for match in matches}
    assert len(outside.requests) == 4 + 1  # each in its context, all back at once, and no rewrites
    outside.requests.clear()
    assert program.matches(mail) == matches and not outside.requests
    program.matches(mail.replace("傘", "花"))
    assert len(outside.requests) == 2 and SentSentence.objects.count() == 2 + 4 + 1


def test_the_persons_terms_and_chosen_glossary_are_used(program, writer, colleague):
    project = writer.post(
        "/api/projects/",
        {"name": "Shop", "source": "ja", "engines": {"en": "builtin"}},
        content_type="application/json",
    )
    assert project.status_code == 201, project.text
    key = project.json()["id"]
    writer.user.memberships.get().project.terms.create(text="傘", translations={"en": "Brolly"})
    User.objects.filter(pk=writer.user.pk).update(terms=["Kasa屋"])
    choice = {"engine": "builtin", "project": key}
    assert colleague.post("/accounts/programs/preferences/", choice).status_code == 400
    assert writer.post("/accounts/programs/preferences/", choice).status_code == 302
    program.matches("Kasa屋で傘を買った。")
    translation = SentSentence.objects.get().analysis["translation"]
    assert "Brolly" in translation and "Kasa屋" in translation


def test_a_sentence_that_is_too_long_or_holds_odd_characters_stops_no_other(program):
    data = json.dumps({"text": "あ" * 1500 + "。\n\n\0\ud83d\n\n" + ASKED})
    assert {match["rule"]["id"] for match in program.matches(data=data)} >= {"SENTENCE_TOO_LONG", "QUESTION_YES_OR_NO"}


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({}, 400),
        ({"text": "雨", "data": "{}"}, 400),
        ({"text": "雨", "language": "fr"}, 400),
        ({"text": "雨", "language": ""}, 400),
        ({"text": "雨", "enabledOnly": "true"}, 400),
        *(({"data": data}, 400) for data in ("{", "[]", '{"text": 1}', '{"annotation": [1]}')),
        ({"data": '{"annotation": [{"text": "a", "markup": "b"}]}'}, 400),
        ({"text": "雨" * 50_001}, 413),
    ],
)
def test_a_faulty_request_is_refused_in_plain_text_that_any_page_may_read(program, fields, status):
    response = program.post(**fields)
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (status, "*")
    assert response.text.startswith("Error: ")


def test_without_a_worker_a_text_is_not_called_clean_and_is_checked_later(program):
    Worker.objects.all().delete()
    response = Client().post(program.url + "check", {"language": "ja", "text": ASKED, "motherTongue": "en"})
    assert response.status_code == 503 and "No worker" in response.text
    assert questions(program.matches(ASKED))


def test_sent_text_is_its_owners_and_goes_when_deleted_or_a_day_old(program, writer, colleague):
    for each in (program, Program(colleague.user)):
        each.matches("雨が降った。")
    assert not writer.user.checks.exists()
    writer.post("/checks/forget/")
    sent_text.expire()
    assert [row.owner for row in SentSentence.objects.all()] == [colleague.user]
    SentSentence.objects.update(asked_at=timezone.now() - timedelta(hours=25))
    sent_text.expire()
    assert not SentSentence.objects.exists()


def test_every_route_admits_those_it_should_and_nobody_else(program, writer, colleague, settings):
    assert routes("clients").keys() == {
        "page",
        "make-address",
        "revoke-address",
        "save-preferences",
        "with-key",
        "at-address",
    }
    stranger, token, empty = Client(), ApiToken(owner=writer.user).issue(), {"language": "auto", "text": ""}
    revoke = f"/accounts/programs/addresses/{Address.objects.get().pk}/revoke/"
    assert "/login/" in stranger.get("/accounts/programs/").url
    for path in ("/accounts/programs/addresses/", "/accounts/programs/preferences/", revoke):
        assert "/login/" in stranger.post(path, {"name": "Mine", "engine": "builtin"}).url
    assert not Preferences.objects.exists()
    assert (
        "Editor" in writer.get("/accounts/programs/").text and "Editor" not in colleague.get("/accounts/programs/").text
    )

    def with_key(name, key):
        return stranger.post("/v2/check", empty | {"username": name, "apiKey": key}).status_code

    assert [with_key("writer", program.secret), with_key("Writer", token)] == [200, 200]
    assert [with_key("colleague", token), with_key("", token), with_key("writer", "")] == [403] * 3
    assert writer.post("/v2/check", empty).status_code == 403  # a session is not enough
    assert stranger.post(f"/lt/{token}/v2/check", empty).status_code == 403
    assert stranger.get("/api/engines/", headers={"Authorization": f"Bearer {program.secret}"}).status_code == 401
    assert stranger.get("/v2/maxtextlength").text == "50000"
    assert {"ja-JP", "en-GB"} <= {each["longCode"] for each in stranger.get("/v2/languages").json()}
    assert "POST" in stranger.options(program.url + "check")["Access-Control-Allow-Methods"]
    assert stranger.get(program.url + "/check", empty).status_code == 200

    colleague.post(revoke)
    assert program.post(**empty).status_code == 200
    User.objects.filter(pk=writer.user.pk).update(is_active=False)
    assert program.post(**empty).status_code == with_key("writer", token) == 403
    User.objects.update(is_active=True)
    writer.post(revoke)
    assert program.post(**empty).status_code == stranger.get(program.url + "languages").status_code == 403
    settings.ORIKAESHI_REQUESTS_A_MINUTE = 0
    assert Program(writer.user).post(**empty).status_code == with_key("writer", token) == 429
