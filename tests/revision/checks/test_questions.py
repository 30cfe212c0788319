"""Questions and assumptions on the check page and in its API."""

from revision.checks.models import CheckedSentence
from tests.revision.conftest import checked

OPEN = "お茶のおかわりは結構です。"
ASK = "Do you accept, or decline?"


def address(suffix):
    return f"/sentences/{CheckedSentence.objects.latest('pk').pk}/questions/{suffix}/"


def page(client, check, **headers):
    return client.get(f"/checks/{check['id']}/", headers=headers).text


def test_a_question_comes_with_translated_readings_in_the_writers_language(writer, work):
    check = checked(writer, work, OPEN, threshold=0)
    analysis = check["sentences"][0]["analysis"]
    [question] = analysis["questions"]
    assert analysis["verdict"] == "passed"
    translations = {reading["translation"] for reading in question["readings"]}
    assert len(translations) == 2 and all(text.isascii() for text in translations)
    assert ASK in page(writer, check) and "1 question for you" in page(writer, check)
    assert "受けますか、断りますか？" in page(writer, check, accept_language="ja")
    assert writer.get(address("1")).status_code == 404


def test_it_is_clear_holds_for_the_same_use_and_for_that_writer_alone(writer, colleague, work):
    checked(writer, work, OPEN)
    for _ in range(2):
        assert ASK not in writer.post(address("0/clear")).text

    def clear(client, text):
        return checked(client, work, text)["sentences"][0]["clear"]

    assert clear(writer, "紅茶のおかわりは結構です。") == [0]
    assert clear(writer, "領収書は結構です。") == []
    assert clear(colleague, OPEN) == []
    assert clear(writer, OPEN) == [0]
    assert ASK in writer.post(address("reopen")).text
    assert clear(writer, OPEN) == []


def test_the_users_own_translation_has_assumptions_and_no_translated_readings(writer, work):
    check = checked(writer, work, "近日中に大阪へ行きます。", translation="She will go to Osaka soon.")
    analysis = check["sentences"][0]["analysis"]
    assert [each["assumed"]["en"] for each in analysis["assumptions"]] == ["she"]
    assert not any("translation" in reading for reading in analysis["questions"][0]["readings"])
    assert "Read as: she" in page(writer, check) and "Translate the readings" not in page(writer, check)


def test_the_api_calls_a_question_clear_and_takes_that_back(writer, colleague, work):
    url = checked(writer, work, OPEN)["url"]
    clear = f"{url}sentences/0/questions/0/clear/"
    assert [colleague.post(clear).status_code, writer.post(clear.replace("ns/0", "ns/1")).status_code] == [404, 404]
    for send, expected in ((writer.post, [0]), (writer.post, [0]), (writer.delete, [])):
        assert (send(clear).status_code, writer.get(url).json()["sentences"][0]["clear"]) == (204, expected)
    assert writer.post(f"{url}sentences/0/questions/translate/").json()["state"] == "done"
