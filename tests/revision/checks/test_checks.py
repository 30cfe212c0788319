import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone
from lxml import html

from revision.checks import cards, submissions
from revision.checks.models import Check
from revision.engines.models import StoredTranslation
from revision.jobs import presence
from tests.revision.conftest import checked, submit

MAIL = "> 資料は https://a.example/x に\n> あります。\n\n・𠮷田さんに<b>連絡</b>しました。\nBest regards,\n"
LONG = "".join(f"{number}番目の箱を開けました。" for number in range(70))


def test_submit_then_poll(writer, work):
    response = submit(writer, MAIL)
    assert (response.status_code, response.json()["state"]) == (202, "queued")
    work()
    check = writer.get(response["Location"]).json()
    first, second, last = (sentence["analysis"] for sentence in check["sentences"])
    assert check["translation"] == f"> {first['translation']}\n\n・{second['translation']}\nBest regards,\n"
    assert "https://a.example/x" in first["translation"]
    assert last["verdict"] == "unchecked"
    for sentence in check["sentences"]:
        assert "".join(MAIL[piece["start"] : piece["end"]] for piece in sentence["pieces"]) == sentence["text"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": " \n"}, "nothing to check"),
        ({"text": "Hello there."}, "no Japanese"),
        ({"text": "안녕하세요 😀"}, "no Japanese"),
        ({"text": "あ" * 1001}, "longer than 1,000 characters"),
        ({"text": "はい。" * 17_000}, "the limit is 50,000"),
        ({"text": "猫\0です。"}, "(?i)nul"),
        ({"text": "猫です。", "threshold": 1.5}, "between 0 and 1"),
    ],
)
def test_bad_input_is_refused_by_the_api_and_by_the_page_which_keeps_the_text(writer, fields, message):
    for response in (submit(writer, **fields), page := writer.post("/checks/", fields)):
        assert response.status_code == 400 and re.search(message, response.text)
    assert fields["text"] in page.text
    assert not Check.objects.exists()


def test_markup_and_control_characters_stay_text(writer, work):
    check = checked(writer, work, "<script>alert(1)</script>を\x07見て</textarea>ください😀")
    page = writer.get(f"/checks/{check['id']}/")
    assert check["state"] == "done"
    assert "<script>alert" not in page.text and page.text.count("</textarea>") == page.text.count("<textarea")


def test_one_sentence_2731_times_is_analysed_once(writer, work):
    check = checked(writer, work, "申請します。" * 2731)
    assert len(check["sentences"]) == 2731 and all(sentence["done"] for sentence in check["sentences"])
    assert Check.objects.get().version == 2


@pytest.mark.slow
def test_the_page_of_25000_lines_is_small_and_still_has_the_whole_translation(writer, work):
    check = checked(writer, work, "猫\n" * 25_000)
    page = html.fromstring(text := writer.get(f"/checks/{check['id']}/").text)
    assert len(text) < 1_000_000 and len(page.find_class("sentence")) == cards.CARDS_AT_ONCE
    assert page.get_element_by_id("translation").text_content() == check["translation"]


def test_after_an_edit_only_the_changed_sentence_costs_anything(writer, work):
    checked(writer, work, "雨が降った。傘を買った。")
    same, changed = checked(writer, work, "雨が降った。靴を買った。")["sentences"]
    assert same["analysis"]["engine_segments"] == 0 < changed["analysis"]["engine_segments"]


def test_one_persons_checks_and_translations_are_hidden_from_another(writer, colleague, work):
    check = checked(writer, work, "雨が降った。")
    for path in (check["url"], f"/checks/{check['id']}/", f"/checks/{check['id']}/0/"):
        assert colleague.get(path).status_code == 404
    assert checked(colleague, work, "雨が降った。")["sentences"][0]["analysis"]["engine_segments"] > 0


def test_saved_terms_are_never_translated(writer, work):
    writer.post("/checks/", {"text": "猫です。", "terms": "招き猫\r\n"})
    assert "招き猫" in checked(writer, work, "招き猫を買いました。")["translation"]


def test_a_long_message_lets_a_later_one_through_and_can_be_stopped(writer, colleague, work):
    long, short = submit(writer, LONG).json(), submit(colleague, "雨が降った。").json()
    work(most=2)
    assert colleague.get(short["url"]).json()["state"] == "done"
    writer.post(f"/checks/{long['id']}/0/stop/")
    work()
    long = writer.get(long["url"]).json()
    assert long["problem"]["code"] == "cancelled"
    assert 0 < sum(sentence["done"] for sentence in long["sentences"]) < 70


def test_no_worker_is_named_at_once(writer):
    presence.leave()
    assert submit(writer, "雨が降った。").json()["problem"]["code"] == "worker"
    assert writer.get("/healthz").status_code == 503


def test_a_missing_engine_is_named(writer, work, settings, tmp_path):
    settings.ORIKAESHI_ENGINE = str(tmp_path)
    check = checked(writer, work, "雨が降った。")
    assert "ja-en/model.bin" in check["problem"]["detail"]
    assert "cannot be found or loaded" in writer.get(f"/checks/{check['id']}/").text


def test_checks_and_translations_expire_or_go_on_request(writer, colleague, work):
    checked(writer, work, "雨が降った。")
    checked(colleague, work, "雪が降った。")
    writer.post("/checks/forget/")
    submissions.expire()
    for model in (Check, StoredTranslation):
        assert set(model.objects.values_list("owner", flat=True)) == {colleague.user.pk}
        model.objects.update(created_at=timezone.now() - timedelta(days=31))
    submissions.expire()
    assert not Check.objects.exists() and not StoredTranslation.objects.exists()


def test_the_openapi_schema_is_valid_and_has_a_page(client, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yaml")
    assert "/api/checks/{id}/" in client.get("/api/schema/").text
    assert client.get("/api/docs/").status_code == 200


def test_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


def test_english_with_no_parser_gets_a_verdict_and_the_page_says_so(writer, work):
    check = checked(
        writer, work, "I bought three of the\napples. It is cold.", source="en", translation="りんごを5個買った。寒い。"
    )
    assert [each["text"] for each in check["sentences"]] == ["I bought three of the apples.", "It is cold."]
    assert [each["analysis"]["verdict"] for each in check["sentences"]] == ["failed", "passed"]
    assert "no parser for English" in writer.get(f"/checks/{check['id']}/").text
    assert "no English" in submit(writer, "雨です。", source="en").text
