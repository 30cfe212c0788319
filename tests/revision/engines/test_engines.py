import io
import re
import shutil
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from revision.engines.models import ConfiguredEngine, EngineTrial, Spending
from revision.operations import upkeep
from tests.revision.conftest import checked
from tests.standins import KEY, STAND_INS, Reply
from translation.engines.complaints import Complaint

SENTENCE, READ = "私は市場で鯖を買った。", "私は本を読んだ。"


def add(administrator, kind, **fields):
    return administrator.post(f"/engines/add/{kind}/new/", {"name": kind, "languages": "ja, en", **fields})


@pytest.fixture
def paid(administrator, deepl, work):
    assert add(administrator, "deepl", url=deepl.url, key=KEY, monthly_budget=1000).status_code == 302
    work()
    return deepl


def spent():
    return Spending.objects.get().characters


def test_saving_runs_the_test_and_shows_its_result(administrator, paid):
    assert "明日は会議があります。 → Text 0 → 明日は会議があります。" in administrator.get("/engines/").text


def test_the_test_names_a_bad_key(administrator, deepl, work):
    add(administrator, "deepl", url=deepl.url, key="wrong-key", monthly_budget=1000)
    work()
    page = administrator.get("/engines/").text
    assert "refused its key" in page and "wrong-key" not in page


def test_the_key_is_never_shown_or_exported(administrator, paid):
    call_command("dumpdata", stdout=(dump := io.StringIO()))
    refused = administrator.post("/engines/deepl/", {"key": KEY, "languages": "nonsense"})
    pages = [administrator.get(path).text for path in ("/", "/engines/", "/engines/deepl/", "/api/engines/")]
    assert "deepl" in dump.getvalue()
    assert KEY not in "".join([dump.getvalue(), refused.text, *pages])


def test_a_refused_form_keeps_the_key_that_was_typed(administrator):
    fields = {"url": "http://127.0.0.1:1", "key": KEY, "languages": "nonsense"}
    for _ in range(2):
        refused = add(administrator, "libretranslate", **fields)
        assert KEY not in refused.text and "The key that you typed is remembered" in refused.text
        fields |= {"key": "", "typed_key": re.search('name="typed_key" value="(.*?)"', refused.text)[1]}
    assert add(administrator, "libretranslate", **fields | {"languages": "ja, en"}).status_code == 302
    assert ConfiguredEngine.objects.get().key == KEY


def test_an_edit_keeps_the_key_unless_it_moves_the_address(administrator, paid):
    fields = {"languages": "ja, en, fr", "monthly_budget": 5}
    assert administrator.post("/engines/deepl/", fields).status_code == 302
    assert "Enter the key again" in administrator.post("/engines/deepl/", fields | {"url": "http://127.0.0.1:1"}).text
    saved = ConfiguredEngine.objects.get()
    assert (saved.key, saved.url, saved.languages) == (KEY, paid.url, ["ja", "en", "fr"])


def test_only_administrators_configure_engines(writer, paid):
    assert add(writer, "libretranslate", url="http://127.0.0.1:1").status_code == 403
    for path in ("/engines/", "/engines/deepl/", "/engines/deepl/test/", "/engines/deepl/remove/"):
        assert writer.post(path).status_code == 403


def test_a_user_cannot_name_a_folder_as_the_engine(writer, engine_folder):
    response = writer.post("/api/checks/", {"text": SENTENCE, "engine": str(engine_folder)})
    assert response.status_code == 400 and "no engine named" in response.text


@pytest.mark.parametrize(
    ("kind", "fields", "message"),
    [
        ("deepl", {"key": KEY}, "required"),
        ("libretranslate", {"url": "ftp://a.example"}, "must look like"),
        ("folder", {"folder": "/nowhere"}, "holds models"),
        ("apertium", {"name": "builtin"}, "reserved"),
    ],
)
def test_settings_that_cannot_work_are_refused(administrator, kind, fields, message):
    assert message in add(administrator, kind, **fields).text
    assert not ConfiguredEngine.objects.exists()


def test_pages_say_where_text_would_go(writer, paid):
    assert "Text is sent to 127.0.0.1" in writer.get("/").text
    comparison = writer.get("/compare/")
    assert "Text is sent to 127.0.0.1" in comparison.text and "deepl" not in comparison.context["chosen"]
    assert {
        "name": "deepl",
        "routes": [{"source": "ja", "target": "en"}, {"source": "en", "target": "ja"}],
        "sends_text_to": ["127.0.0.1"],
    } in writer.get("/api/engines/").json()


def test_the_running_total_is_what_the_service_charged(writer, paid, work):
    assert checked(writer, work, SENTENCE, engine="deepl")["state"] == "done"
    assert spent() == sum(map(len, paid.translated))


@pytest.mark.parametrize("limit", ["budget", "quota"])
def test_a_spent_limit_stops_the_check_and_a_retry_pays_for_nothing_twice(writer, paid, work, limit):
    if limit == "budget":
        ConfiguredEngine.objects.update(monthly_budget=spent() + 15)
    else:
        paid.quota = 15
    check = checked(writer, work, SENTENCE, engine="deepl")
    assert (check["state"], check["problem"]["code"]) == ("failed", limit)
    assert SENTENCE in paid.translated

    ConfiguredEngine.objects.update(monthly_budget=10_000)
    paid.quota = None
    writer.post(check["url"] + "retry/")
    work()
    assert writer.get(check["url"]).json()["state"] == "done"
    assert len(paid.translated) == len(set(paid.translated))
    assert spent() == sum(map(len, paid.translated))


def test_a_test_that_no_worker_gets_to_says_so(administrator, paid):
    administrator.post("/engines/deepl/test/")
    EngineTrial.objects.update(advanced_at=timezone.now() - timedelta(minutes=1))
    assert "taking longer than usual" in administrator.get("/engines/").text


def test_a_throttled_service_is_retried(writer, paid, work):
    paid.throttle(times=1)
    assert checked(writer, work, "私は本を読んだ。", engine="deepl")["state"] == "done"


def test_each_direction_can_have_its_own_engine(administrator, writer, paid, work):
    add(administrator, "directed", first="local", second="deepl")
    work()
    paid.translated.clear()
    [sentence] = checked(writer, work, "私は本を読んだ。", engine="directed")["sentences"]
    assert sentence["analysis"]["translation"] in paid.translated
    assert "私は本を読んだ。" not in paid.translated
    assert "Remove that first" in administrator.post("/engines/deepl/remove/", follow=True).text


@pytest.mark.skipif(not shutil.which("apertium"), reason="Apertium is not installed")
def test_a_chain_through_apertium_reaches_spanish(administrator, writer, work):
    add(administrator, "apertium", languages="en, es")
    add(administrator, "chained", first="local", second="apertium", languages="ja, es")
    check = checked(writer, work, "私は本を読んだ。", engine="chained")
    assert check["target"] == "es" and "libro" in check["translation"]


def compared(writer, work, text=READ):
    url = writer.post("/compare/", {"text": text, "engines": ["deepl", "local"], "target": "en"}).url
    assert not any(column.get("is_best") for column in writer.get(url).context["columns"])
    work()
    return [column.get("is_best", False) for column in writer.get(url).context["columns"]]


def test_a_comparison_marks_the_best_engine(writer, paid, work):
    assert compared(writer, work) == [False, True]
    refused = writer.post("/compare/", {"text": "雨です。晴れです。", "engines": ["deepl", "local"]})
    assert "one sentence at a time" in refused.text


def test_a_translation_is_not_the_best_because_the_other_engine_gave_none(writer, paid, work):
    paid.quota = 0
    assert compared(writer, work) == [False, False]


def test_an_idle_worker_spends_nothing_on_finding_out_whether_the_engine_works(paid, settings):
    settings.ORIKAESHI_ENGINE = "deepl"
    before = spent(), len(paid.requests)
    assert upkeep.try_engine()
    paid.key = "another"
    assert not upkeep.try_engine()
    assert (spent(), len(paid.requests)) == before


def test_an_empty_reply_fails_the_check_until_the_service_recovers(writer, paid, work):
    paid.reply_next(Reply(200, {"translations": [{"text": ""}]}))
    assert checked(writer, work, READ, engine="deepl")["problem"]["code"] == "reply"
    assert checked(writer, work, READ, engine="deepl")["translation"].startswith("Text")


def test_a_message_goes_to_deepl_with_its_context_and_comes_back_without(administrator, writer, paid, work):
    administrator.post("/engines/deepl/", {"languages": "ja, en", "monthly_budget": 9000, "formality": "formal"})
    work()
    paid.requests.clear()
    check = checked(writer, work, "来ますか。はい。雨です。休みますか。はい。", engine="deepl")
    sent = [request.json for request in paid.requests]
    contexts = {body.get("context") for body in sent if body["text"] == ["はい。"]}
    assert contexts >= {"来ますか。\n雨です。", "雨です。\n休みますか。"}
    assert len({check["sentences"][place]["analysis"]["translation"] for place in (1, 4)}) == 2
    for body in sent:
        is_forward = body["source_lang"] == "JA"
        assert ("formality" in body) == is_forward and (is_forward or "context" not in body)

    # A table is of the translation that the check showed.
    writer.post(f"{check['url']}sentences/4/table/")
    work()
    table = writer.get(f"{check['url']}sentences/4/table/").json()["analysis"]
    assert table["translation"] == check["sentences"][4]["analysis"]["translation"]


def test_a_chat_models_context_counts_toward_its_budget(writer, work):
    with STAND_INS["openai"](translate=lambda text, *_: "はい。" if text.isascii() else "Yes.") as chat:
        ConfiguredEngine.objects.create(
            name="chat", kind="openai", url=chat.url, key=KEY, model=chat.model, languages=["ja", "en"]
        )
        assert checked(writer, work, "来ますか。はい。", engine="chat")["state"] == "done"
    context = len('{"after": "はい。"}') + len('{"before": "来ますか。"}')
    assert spent() == sum(map(len, chat.translated)) + context


def test_a_services_error_is_told_in_the_readers_language(writer, paid, work, monkeypatch):
    paid.quota = 0
    check = checked(writer, work, READ, engine="deepl")
    assert check["problem"]["detail"] == "DeepL says that its quota is spent (HTTP 456): Quota exceeded"
    catalogue = {Complaint.QUOTA.value: "%(service)s は上限です（%(status)s）。"}
    monkeypatch.setattr("revision.jobs.lifecycle.gettext", lambda text: catalogue.get(text, text))
    assert "DeepL は上限です（456）。 Quota exceeded" in writer.get(f"/checks/{check['id']}/").text
