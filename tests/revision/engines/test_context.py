"""Every way in gives DeepL a sentence's neighbours."""

import pytest
from django.core.management import call_command

from revision.engines.models import ConfiguredEngine
from tests.revision.projects.conftest import Team, post

TEXT = "来ますか。\nはい。\n"


@pytest.fixture(autouse=True)
def _engine(deepl):
    ConfiguredEngine.objects.create(name="deepl", kind="deepl", url=deepl.url, key=deepl.key, languages=["ja", "en"])


def contexts_of(text, deepl):
    return [request.json.get("context") for request in deepl.requests if text in request.json["text"]]


@pytest.mark.parametrize("command", ["analyze", "translate", "translate --output {}/out.txt"])
def test_a_command_sends_the_context_of_a_text(deepl, tmp_path, command):
    (path := tmp_path / "mail.txt").write_text(TEXT)
    call_command(*command.format(tmp_path).split(), str(path), "--from", "ja", "--to", "en", "--engine", "deepl")
    assert contexts_of("はい。", deepl) == ["来ますか。"]


def test_the_rows_of_a_table_have_none(deepl, tmp_path):
    (path := tmp_path / "rows.csv").write_text(f"source\n{TEXT}")
    call_command("translate", str(path), "--from", "ja", "--to", "en", "--engine", "deepl")
    assert contexts_of("はい。", deepl) == [None]


def test_a_projects_sentence_has_its_context_with_its_tags_and_while_it_is_reworded(deepl, work):
    team = Team(work, measure="meaning")
    document = team.upload("来ますか。\n\n**必ず**行きます。\n".encode(), "mail.md").json()["id"]
    post(team.owner, f"documents/{document}/accept")
    work()
    assert contexts_of("必ず行きます。", deepl) == ["来ますか。"]
    [sentence] = [each for each in team.queue() if "行きます" in each["text"]]
    post(team.owner, f"sentences/{sentence['id']}/checks", text="伺います。", language="en")
    work()
    assert contexts_of("伺います。", deepl) == ["来ますか。"]
