"""What a writer is told when a check stops, or a library refuses their file."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.translation import get_language, override

from detection.syntax.english import PARSER_FOLDER
from revision.accounts.models import User
from revision.checks.models import Check
from revision.memories.models import Memory
from tests.revision.conftest import checked
from translation import errors


def test_a_card_stops_looking_when_its_check_stops_and_looks_again_on_a_retry(writer, work):
    writer.post("/checks/", {"text": "りんごを3個買った。", "translation": "I bought five apples."})
    work()
    check = Check.objects.get()
    row = check.sentences.get()
    check.sentences.update(is_done=False, analysis=row.analysis | {"flagged": []})
    Check.objects.update(state=Check.State.FAILED, fault="budget")

    address = f"/checks/{check.pk}/{check.version}/"
    stopped = writer.get(address).text
    assert "stopped before it found" in stopped and "Looking for" not in stopped
    assert "Looking for" in writer.post(address + "retry/").text


def test_the_libraries_speak_the_language_of_the_request():
    with override("ja"):
        assert errors.gettext("Copy translation") == "訳文をコピー"
    assert errors.gettext("Copy translation") == "Copy translation"


def test_an_engine_that_is_missing_is_refused_in_the_language_of_the_request(writer, monkeypatch):
    monkeypatch.setattr(errors, "_translate", lambda wording: f"[{get_language()}]{wording}")
    refused = writer.post("/checks/", {"text": "雨だ。", "route": "gone ja en"}, headers={"Accept-Language": "ja"})
    assert ">[ja]" in refused.text


def test_a_file_that_a_worker_refuses_is_refused_in_the_language_of_its_upload(writer, work, monkeypatch):
    monkeypatch.setattr(errors, "_translate", lambda wording: f"[{get_language()}]{wording}")
    page = f"/memories/{Memory.objects.create(name='Mine', owner=User.objects.get()).pk}/imports/"
    file = SimpleUploadedFile("100%.tmx", b"<tmx><header/><body><tu/></body></tmx>")
    writer.post(page, {"file": file}, headers={"Accept-Language": "ja"})
    with override("en"):
        work()
    assert "100%.tmx, [ja]line 1: [ja]a &lt;tu&gt; has no" in writer.get(page).text


def test_a_parser_that_cannot_be_loaded_is_named_and_not_hidden_as_an_unexpected_failure(
    writer, work, settings, tmp_path
):
    settings.ORIKAESHI_LEXICON = tmp_path
    (tmp_path / PARSER_FOLDER).mkdir()
    (tmp_path / PARSER_FOLDER / "meta.json").write_text('{"lang": "en", "name": "core_web_sm", "version": "3"}')
    problem = checked(writer, work, "The cat sleeps.", source="en", target="ja")["problem"]
    assert problem["code"] == "model" and problem["detail"].startswith("spaCy cannot load the English parser")
