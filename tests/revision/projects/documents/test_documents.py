import gzip
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from revision.engines.models import Scope, Spending, StoredTranslation
from revision.jobs.models import StoredPart
from revision.jobs.queues import BULK, CHECKS
from revision.projects import trash
from revision.projects.documents import portions
from revision.projects.models import Document, Project
from tests.revision.conftest import checked
from tests.revision.projects.conftest import MAIL, Team, attention, get, post

MANY = "".join(f"{number}番の猫です。\n" for number in range(5))


def everything_stored():
    return repr(
        [list(model._default_manager.values_list()) for model in apps.get_models() if model is not StoredPart]
    ) + "".join(gzip.decompress(part.data).decode() for part in StoredPart.objects.all())


def test_a_preview_imports_and_translates_nothing(team, deepl):
    preview = team.upload("一覧\n\nID;Source\n1;猫です。犬です。\n".encode("cp932"), "表.csv").json()
    team.work()
    assert (preview["stage"], preview["preview"]) == ("preview", ["猫です。", "犬です。"])
    assert team.queue() == [] and not StoredTranslation.objects.exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("source\n猫\n犬,猿\n", "row 3: more cells"),
        ("source\nHello\n", "no Japanese"),
        ("source\n" + "猫" * 1001, "row 2"),
    ],
)
def test_a_broken_file_leaves_nothing(team, text, cause):
    response = team.upload(text.encode(), "a.csv")
    assert response.status_code == 400 and cause in response.json()["detail"]
    assert (Document.objects.count(), StoredPart.objects.count(), Scope.objects.count()) == (0, 0, 1)


def test_a_refused_paste_is_still_in_its_box(team):
    assert "Only English here" in team.owner.post(f"/projects/{team.id}/", {"text": "Only English here"}).text


def test_a_checked_message_is_saved_with_one_click(team):
    check = checked(team.owner, team.work, "猫を見ました。", engine="deepl", measure="paper")["id"]
    address = f"/projects/{team.id}/save/{check}/"
    assert address in team.owner.get(f"/checks/{check}/").text
    team.owner.post(address)
    team.work()
    assert [(each["text"], each["score"]) for each in team.queue()] == [("猫を見ました。", 1)]


def test_analysis_can_be_stopped_and_resumed_and_holds_up_no_check(team, monkeypatch):
    monkeypatch.setattr(portions, "SENTENCES_A_PORTION", 2)
    path = f"documents/{post(team.owner, f'{team.path}/documents', text=MANY).json()['id']}"
    post(team.owner, f"{path}/accept")
    assert team.work(queues=[CHECKS]) == 0
    team.work(2, [BULK])
    assert (get(team.owner, path)["cursor"], get(team.owner, path)["sentence_count"]) == (2, 5)
    post(team.owner, f"{path}/cancel")
    team.work()
    stopped = get(team.owner, path)
    assert (stopped["problem"]["code"], stopped["waiting"]) == ("cancelled", 3)
    assert "Analyse the document first" in team.owner.get(f"/api/{path}/export/?language=en").text
    post(team.owner, f"{path}/analyse")
    team.work()
    assert (get(team.owner, path)["state"], get(team.owner, path)["waiting"]) == ("done", 0)


def test_a_paid_engine_waits_for_its_estimate_and_a_spent_budget_asks_for_attention(team, engine):
    engine.monthly_budget = 1
    engine.save()
    path = f"documents/{team.add()}"
    [estimate] = get(team.owner, path)["estimates"]
    assert estimate["sentences"] == 3 and 0 < estimate["least"] < estimate["most"]
    assert "analysing will cost deepl" in team.owner.get(f"/projects/{path}/").text and not Spending.objects.exists()
    post(team.owner, f"{path}/analyse")
    team.work()
    assert get(team.owner, path)["problem"]["code"] == "budget" and attention(team.owner) == {"stopped": 1}


def test_export_has_revisions_and_corrections_in_the_layout_that_came_in(team, worst):
    post(team.owner, f"sentences/{worst['id']}/revisions", text="数を\nごまかしました。", base=0)
    post(team.owner, f"sentences/{worst['id']}/corrections", language="en", text="I fudged it.", base=1)
    assert team.export(worst["document"]) == MAIL.replace("鯖を読み", "数をごまかし")
    first, _, last = (each["translations"][0]["text"] for each in team.queue(order="document"))
    assert team.export(worst["document"], "en") == f"{first}\n\n- I fudged it.\n- {last}\n"


def test_a_file_name_stays_text_in_the_header(team):
    document = post(team.owner, f"{team.path}/documents", text=MAIL, title='表"\r\nX: 1').json()["id"]
    post(team.owner, f"documents/{document}/accept")
    team.work()
    disposition = team.owner.get(f"/projects/documents/{document}/export/")["Content-Disposition"]
    assert disposition == "attachment; filename*=utf-8''%E8%A1%A8%22%20%20X%3A%201.ja.txt"


@pytest.mark.parametrize("kind", ["documents", "projects"])
def test_deleting_can_be_undone_for_a_week_and_then_erases_the_text_everywhere(team, worst, kind):
    other = Team(team.work)
    other.add("鳥が飛びます。")
    sentence = f"sentences/{worst['id']}"
    post(team.owner, f"{sentence}/comments", base=0, words="鯖", text="鯖?")
    post(team.owner, f"{sentence}/checks", text="鯖と猫を見ました。", language="en")
    team.owner.user.accepted_rewrites.create(scope=Document.objects.get(pk=worst["document"]).scope, old="鯖", new="数")
    team.work()
    path = f"{kind}/{worst['document'] if kind == 'documents' else team.id}"

    team.owner.delete(f"/api/{path}/")
    trash.empty()
    assert team.owner.get(f"/api/{sentence}/").status_code == 404
    post(team.owner, f"{path}/restore")
    assert len(team.queue()) == 3 and len(get(team.owner, f"{sentence}/comments")["results"]) == 1

    team.owner.delete(f"/api/{path}/")
    for model in (Document, Project):
        model.objects.exclude(deleted_at=None).update(deleted_at=timezone.now() - timedelta(days=7, minutes=1))
    assert "too late" in post(team.owner, f"{path}/restore").text and "鯖" in everything_stored()
    trash.empty()
    assert not set("鯖猫犬") & set(everything_stored())
    assert (
        other.texts() == ["鳥が飛びます。"] and StoredTranslation.objects.filter(translation="鳥が飛びます。").exists()
    )


def test_an_english_document_is_exported_in_japanese_with_no_spaces(work):
    team = Team(work, source="en", engines={"ja": "local"}, measure="meaning")
    document = team.add("I like cats. Mr. Smith has a\ndog.\n")
    assert team.texts(order="document") == ["I like cats.", "Mr. Smith has a dog."]
    assert (
        team.export(document, "ja")
        == "".join(each["translations"][0]["text"] for each in team.queue(order="document")) + "\n"
    )
