"""Tables, rewrites and dismissals, through a service that garbles exactly what each test needs."""

from typing import get_args

import pytest

from detection.measures.reasons import SENTENCES
from detection.rewrites.suggestion import Origin
from revision.checks import open_choices, wording
from revision.checks.models import CheckedSentence, FollowUp
from revision.engines.models import ConfiguredEngine
from revision.jobs import presence
from tests.revision.conftest import checked
from tests.standins import KEY, STAND_INS

SENTENCE, PLAIN = "彼は手のひらを返した。", "彼は態度を急に変えた。"
ENGLISH = {SENTENCE: "He returned a palm.", PLAIN: "He suddenly changed his attitude.", "彼は": "He"}
JAPANESE = {ENGLISH[PLAIN]: PLAIN, "He": "彼は"}


@pytest.fixture
def check(writer, work):
    def translate(text, source, target):
        return ENGLISH.get(text, "Unknown.") if source == "ja" else JAPANESE.get(text, "不明です。")

    with STAND_INS["deepl"](translate=translate) as service:
        ConfiguredEngine.objects.create(name="deepl", kind="deepl", languages=["ja", "en"], url=service.url, key=KEY)
        yield lambda text=SENTENCE, client=writer: checked(client, work, text, engine="deepl", measure="paper")


def underline_url(suffix=""):
    return f"/sentences/{CheckedSentence.objects.latest('pk').pk}/underlines/0/{suffix}"


def test_every_code_has_its_wording():
    assert wording.REASONS.keys() == SENTENCES.keys()
    assert wording.ORIGINS.keys() >= {*get_args(Origin), open_choices.ORIGIN}


def test_a_passing_sentence_costs_one_round_trip_until_its_table_is_asked_for(writer, work):
    result = checked(writer, work, "私は本を読んだ。")
    analysis = result["sentences"][0]["analysis"]
    assert (analysis["verdict"], analysis["flagged"], analysis["engine_segments"]) == ("passed", [], 2)
    url = result["url"] + "sentences/0/table/"
    assert writer.get(url).status_code == 404
    assert writer.post(url).json()["pending"]
    work()
    assert len(writer.get(url).json()["analysis"]["table"]["subtrees"]) == 6


def test_rewrites_by_api_survive_a_missing_worker(writer, work, check):
    url = check()["url"] + "sentences/0/rewrites/"
    presence.leave()
    assert writer.post(url).json()["problem"]["code"] == "worker"
    work()
    assert [suggestion["text"] for suggestion in writer.get(url).json()["suggestions"]] == [PLAIN]


def test_selected_words_get_rewrites_of_their_own_by_api(writer, work, check):
    url = check()["url"] + "sentences/0/rewrites/"
    for query in ("?start=0&end=2", "?start=2&end=6", "", "?start=0&end=10"):
        writer.post(url + query)
    work()
    assert FollowUp.objects.count() == 3  # all but the full stop is the whole sentence
    assert writer.get(url + "?start=0&end=2").json()["suggestions"] == []
    assert writer.get(url + "?start=2&end=6").json()["suggestions"][0]["text"] == PLAIN
    for query in ("?start=5&end=2", "?end=99", "?start=-1", "?start=x"):
        assert writer.post(url + query).status_code == 400


def test_a_card_asks_for_rewrites_and_says_which_still_do_not_pass(writer, work, check):
    check()
    url = f"/sentences/{CheckedSentence.objects.get().pk}/"
    panel = writer.get(url + "words/?start=2&end=6")
    assert "手のひら" in panel.text and "Find rewrites" in panel.text
    assert "start=2" in writer.post(panel.context["rewrites_url"]).text  # it polls for the same words
    work()
    page = writer.get(panel.context["rewrites_url"])
    assert page.context["offers"][0]["text"] == PLAIN
    FollowUp.objects.update(result=[FollowUp.objects.get().result[0] | {"verdict": "unsure"}])
    assert "still does not pass" in writer.get(panel.context["rewrites_url"]).text
    assert writer.get(url + "words/?start=2&end=99").status_code == 400


def test_opening_an_underline_spends_nothing_on_a_remote_engine(writer, check):
    check()
    panel = writer.get(underline_url()).text
    assert "Find rewrites" in panel and 'hx-trigger="load"' not in panel


def test_an_accepted_rewrite_is_offered_again_to_that_writer_only(writer, colleague, work, check):
    def origin(client):
        check(client=client)
        client.post(underline_url("rewrites/"))
        work()
        return client.get(underline_url("rewrites/")).context["offers"][0]["origin_name"]

    assert origin(writer) == wording.ORIGINS["glossary"]
    accept = f"/rewrites/{FollowUp.objects.get().pk}/0/accept/"
    assert (colleague.post(accept).status_code, writer.post(accept).status_code) == (404, 204)
    assert (origin(writer), origin(colleague)) == (wording.ORIGINS["accepted"], wording.ORIGINS["glossary"])
    writer.post(accept)
    assert writer.user.accepted_rewrites.get().times == 2


def test_a_dismissal_is_remembered_for_that_writer_until_taken_back(writer, colleague, check):
    check()
    assert colleague.post(underline_url("dismiss/")).status_code == 404
    assert "You said it is fine" in writer.post(underline_url("dismiss/")).text
    assert check(client=colleague)["sentences"][0]["dismissed"] == []
    assert check()["sentences"][0]["dismissed"] == [0]
    writer.post(f"/sentences/{CheckedSentence.objects.latest('pk').pk}/restore/")
    assert check()["sentences"][0]["dismissed"] == []


def test_a_chat_model_is_asked_only_on_request_and_its_fault_is_named(writer, work, check):
    check()
    with STAND_INS["openai"]() as server:
        settings = {"url": server.settings.url, "key": "wrong-key", "model": server.settings.model}
        ConfiguredEngine.objects.create(
            name="chat", kind="openai", languages=["ja", "en"], proposes_rewrites=True, **settings
        )
        writer.post(underline_url("rewrites/"))
        work()
        assert "Ask chat for more" in writer.get(underline_url("rewrites/")).text
        assert not server.requests
        writer.post(underline_url("chat/"))
        work()
    page = writer.get(underline_url("chat/"))
    assert "refused its key" in page.text and page.context["offers"]


def test_a_translation_of_ones_own_is_judged_sentence_by_sentence(writer, work):
    translation = "I read a book. I bought five apples."
    result = checked(writer, work, "私は本を読んだ。私はりんごを3個買った。", translation=translation)
    right, wrong = (sentence["analysis"] for sentence in result["sentences"])
    assert (result["translation"], right["verdict"], wrong["verdict"]) == (translation, "passed", "failed")
    assert "number" in [reason["code"] for reason in wrong["reasons"]]
    assert wrong["engine_segments"] == 1
    page = writer.get(f"/checks/{result['id']}/", headers={"Accept-Language": "ja"}).text
    assert "数が違います" in page and "orikaeshi install" not in page
    assert writer.post(result["url"] + "sentences/1/rewrites/").status_code == 400


def test_the_api_dismisses_accepts_stops_and_forgets_as_the_page_does(writer, work, check):
    url = check()["url"]
    sentence = f"{url}sentences/0/"
    for send, expected in ((writer.post, [0]), (writer.delete, [])):
        send(f"{sentence}underlines/0/dismiss/")
        assert writer.get(url).json()["sentences"][0]["dismissed"] == expected
    assert "No chat model" in writer.post(f"{sentence}chat-rewrites/").text
    writer.post(f"{sentence}rewrites/")
    writer.post(f"{url}stop/")
    assert writer.get(f"{sentence}rewrites/").json()["problem"]["code"] == "cancelled"
    writer.post(f"{sentence}rewrites/")
    work()
    answers = [writer.post(f"{sentence}rewrites/accept/", {"text": text}).status_code for text in ("別の文。", PLAIN)]
    assert (answers, writer.user.accepted_rewrites.count()) == ([400, 204], 1)
    writer.post("/api/checks/forget/")
    assert (writer.get(url).status_code, writer.user.accepted_rewrites.count()) == (404, 0)
