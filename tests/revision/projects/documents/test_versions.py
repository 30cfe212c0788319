"""New versions of a document, and restoring an earlier one."""

import io
import random
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from revision.engines.models import Scope
from revision.jobs.models import StoredFile
from revision.projects import trash
from revision.projects.models import Document, Sentence
from tests.revision.projects.conftest import attention, get, post, sent_to
from tests.translation.formats.office import docx, paragraph, run
from tests.translation.formats.paragraphs import texts
from translation.formats.documents import open_document

FIRST = "猫を見ました。犬が走ります。\n\n会議は三時からです。\n\n鳥の声。\n"
SECOND = "はじめまして。\n\n会議は四時からです。\n\n犬が走ります。猫を見ました。\n"


def as_file(data, name):
    file = io.BytesIO(data)
    file.name = name
    return file


def imported(team, data, name):
    document = team.upload(data, name).json()["id"]
    post(team.owner, f"documents/{document}/accept")
    team.work()
    return document


def replace(team, document, data, name="mail.txt"):
    preview = team.owner.post(f"/api/documents/{document}/versions/", {"file": as_file(data, name)}).json()
    assert post(team.owner, f"documents/{preview['id']}/accept").json()["id"] == document
    team.work()
    assert get(team.owner, f"documents/{document}")["problem"] is None
    return {kind: count for kind, count in preview["changes"].items() if count}


def sentences(team):
    return sorted(team.queue(), key=lambda each: each["position"])


def exported(team, document, language):
    return team.owner.get(f"/api/documents/{document}/export/", {"language": language}).getvalue()


def revise(team, sentence, text):
    assert post(team.owner, f"sentences/{sentence['id']}/revisions", text=text, base=0).status_code < 300
    team.work()


def correct(team, sentence, text, base=0):
    response = post(team.owner, f"sentences/{sentence['id']}/corrections", language="en", text=text, base=base)
    assert response.status_code < 300, response.text


def test_unchanged_sentences_keep_their_work_and_the_earlier_version_comes_back_whole(team, deepl):
    document, reviewer = team.add(FIRST), team.member("reviewer")
    cat, dog, meeting, bird = sentences(team)
    revise(team, cat, "子猫を見ました。")
    correct(team, dog, "The dog runs.")
    correct(team, meeting, "We meet at three.")
    for each in (dog, bird):
        post(reviewer, f"sentences/{each['id']}/comments", text="Which?", base=0)
    team.act(team.owner, "approve", [dog, meeting])
    before, english = sentences(team), team.export(document, "en")
    deepl.requests.clear()

    assert replace(team, document, SECOND.encode()) == {"unchanged": 2, "changed": 1, "new": 1, "gone": 1}
    _, changed, moved_dog, moved_cat = sentences(team)
    assert [moved_cat | {"position": 0}, moved_dog | {"position": 1}] == before[:2]
    assert [each["text"] for each in get(team.owner, f"sentences/{dog['id']}/comments")["results"]] == ["Which?"]
    assert "四時" in sent_to(deepl) and "猫" not in sent_to(deepl) and "犬" not in sent_to(deepl)
    assert team.export(document, "ja") == SECOND.replace("猫", "子猫")
    assert "three" not in team.export(document, "en") and changed["state"] == "open"
    assert team.texts(order="document") == [each["text"] for each in sentences(team)]
    earlier = get(team.owner, f"sentences/{changed['id']}/earlier")
    assert (earlier["text"], earlier["corrections"][0]["text"]) == ("会議は三時からです。", "We meet at three.")
    assert "We meet at three." in team.owner.get(reverse("sentence", args=[changed["id"]])).text
    assert team.owner.get(f"/api/sentences/{bird['id']}/").status_code == 404
    assert attention(team.owner)["commented"] == 1
    assert len(get(team.owner, f"{team.path}/documents")["results"]) == 1

    deepl.requests.clear()
    post(team.owner, f"documents/{document}/versions/1/restore")
    team.work()
    assert (sentences(team), team.export(document, "en"), sent_to(deepl)) == (before, english, "")
    assert [each["version"] for each in get(team.owner, f"documents/{document}/versions")["results"]] == [2, 1]


def test_no_comment_question_or_answer_is_lost_silently_with_its_sentence(team):
    document, reader = team.add(FIRST), team.member("reader")
    _, _, meeting, bird = sentences(team)

    def ask(sentence):
        words = sentence["translations"][0]["text"]
        return post(reader, f"sentences/{sentence['id']}/ask", language="en", words=words).json()["id"]

    def told():
        return reader.get(reverse("read", args=[document])).text + reader.get(reverse("to-do")).text

    _, dropped, replied = ask(meeting), ask(bird), ask(bird)
    post(team.owner, f"comments/{replied}/reply", text="小鳥です。")
    post(team.member("reviewer"), f"sentences/{meeting['id']}/comments", text="Where?", words="会議", base=0)
    team.work()
    preview = post(team.owner, f"documents/{document}/versions", text=SECOND).json()
    for shown in (preview["notice"], team.owner.get(reverse("document", args=[preview["id"]])).text):
        assert "1 open comment or question is about a sentence that this version drops" in shown
    post(team.owner, f"documents/{preview['id']}/accept")
    team.work()
    question, comment = get(team.owner, f"sentences/{sentences(team)[1]['id']}/comments")["results"]
    assert (question["question"]["answer"], comment["revision_text"]) == ("revised", meeting["text"])
    assert (attention(team.owner)["commented"], attention(reader)) == (1, {"answered": 3})
    assert [told().count(words) for words in ("been revised.", "no longer has this", "has replied")] == [2, 2, 2]
    assert get(reader, "attention")[0]["first"][1] == {"document": document, "sentence": None, "comment": dropped}
    assert reader.post(reverse("acknowledge", args=[replied]), follow=True).status_code == 200
    assert post(reader, f"comments/{dropped}/acknowledge").status_code == 204
    assert attention(reader) == {"answered": 1}

    post(team.owner, f"documents/{document}/versions/1/restore")
    team.work()
    [waiting] = [heap for heap in get(team.owner, "attention") if heap["kind"] == "commented"]
    assert [each["sentence"] for each in waiting["first"]] == [bird["id"], meeting["id"]]
    assert "no longer has this" not in told()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", "猫を見ました。犬が走ります。鳥がいます。魚です。".encode()),
        ("a.csv", "source\n猫を見ました。犬が走ります。鳥がいます。魚です。\n".encode("cp932")),
        ("a.md", "# 猫を見ました。\n\n犬が走ります。鳥がいます。魚です。\n".encode()),
        ("a.docx", docx(paragraph("猫を見ました。犬が走ります。鳥がいます。魚です。"))),
    ],
    ids=["txt", "csv", "md", "docx"],
)
def test_our_own_export_is_unchanged_though_sentences_were_split_and_joined(team, name, data):
    document = imported(team, data, name)
    cat, dog, *_ = sentences(team)
    revise(team, cat, "猫を見ました。それは白い猫です。")
    revise(team, dog, "犬が走り、")
    team.act(team.owner, "approve", sentences(team))
    before = sentences(team)
    assert replace(team, document, exported(team, document, "ja"), name.replace(".", ".ja.")) == {"unchanged": 4}
    assert sentences(team) == before and get(team.owner, f"documents/{document}")["name"] == name


def test_tags_that_a_reviser_moved_stay_on_their_words(team):
    data = docx(paragraph(run("猫", "<w:b/>"), "と", run("犬", "<w:i/>"), "がいます。"))
    document = imported(team, data, "a.docx")
    [sentence] = sentences(team)
    revise(team, sentence, "‹2›犬‹/2›と‹1›猫‹/1›がいます。")
    correct(team, sentence, "A ‹1›cat‹/1› and a ‹2›dog‹/2›.", base=1)

    def looks():
        [block] = open_document(io.BytesIO(exported(team, document, "en")), "a.docx", "en").outline("en", list)
        return tuple([each.text for each in block.runs if look in each.emphasis] for look in "bi")

    assert replace(team, document, exported(team, document, "ja"), "a.docx") == {"unchanged": 1}
    assert looks() == (["cat"], ["dog"])
    post(team.owner, f"documents/{document}/versions/1/restore")
    team.work()
    assert looks() == (["cat"], ["dog"])
    assert texts(exported(team, document, "ja"), "a.docx", "ja") == ["‹1›犬‹/1›と‹2›猫‹/2›がいます。"]


def test_a_repeated_sentence_keeps_the_correction_that_belongs_to_its_place(team):
    document = team.add("来ますか。はい。\n\n来ませんか。はい。")
    _, yes, _, no = sentences(team)
    correct(team, yes, "Yes.")
    correct(team, no, "No.")
    assert replace(team, document, "来ませんか。はい。\n\n来ますか。はい。".encode()) == {"unchanged": 4}
    assert [each["translations"][0]["text"] for each in sentences(team)[1::2]] == ["No.", "Yes."]


def test_an_approval_does_not_pass_to_another_translation_in_the_file(team):
    def xliff(target):
        unit = f'<trans-unit id="1"><source>猫です。</source><target>{target}</target></trans-unit>'
        file = f'<file source-language="ja" target-language="en"><body>{unit}</body></file>'
        return f'<xliff version="1.2">{file}</xliff>'.encode()

    document = imported(team, xliff("A cat."), "a.xlf")
    team.act(team.owner, "approve", sentences(team))
    assert replace(team, document, exported(team, document, "en"), "a.xlf") == {"unchanged": 1}
    assert replace(team, document, xliff("A dog."), "a.xlf") == {"changed": 1}
    [sentence] = sentences(team)
    assert (sentence["state"], sentence["translations"][0]["text"]) == ("open", "A dog.")


def test_a_version_is_read_in_its_own_encoding_and_any_order_of_versions_exports_as_it_came(team):
    chance, document = random.Random(1), team.add(FIRST)
    for encoding in ["cp932", "utf-16", "utf-8", "cp932"]:
        lines = chance.choices(["猫を見ました。", "犬が走ります。", "はい。", "会議は三時からです。"], k=7)
        data = "\r\n".join(["source", *lines, ""]).encode(encoding)
        replace(team, document, data, "a.csv")
        assert [each["text"] for each in sentences(team)] == lines
        assert exported(team, document, "ja") == data


def test_an_upload_with_a_known_name_is_offered_as_a_version_and_changes_nothing_until_it_is_accepted(team):
    document = team.add(FIRST)
    preview = team.upload(SECOND.encode(), "Mail.ja (1).txt").json()
    assert preview["namesake"] == document and team.upload(SECOND.encode(), "other.txt").json()["namesake"] is None
    page = reverse("document", args=[preview["id"]])
    assert "Preview as a new version" in team.owner.get(page).text
    team.owner.post(reverse("propose-version", args=[preview["id"]]))
    assert "Use this version" in team.owner.get(page).text
    kinds = [each["kind"] for each in get(team.owner, f"documents/{preview['id']}/changes")["results"]]
    assert kinds == ["new", "changed", "unchanged", "unchanged", "gone"]
    assert team.export(document, "ja") == FIRST

    rival = post(team.owner, f"documents/{document}/versions", text="魚です。").json()["id"]
    assert team.owner.post(reverse("accept-document", args=[preview["id"]])).url == reverse("document", args=[document])
    assert post(team.owner, f"documents/{rival}/accept").status_code == 409
    post(team.owner, f"documents/{document}/cancel")
    team.work()
    assert team.export(document, "ja") == FIRST
    post(team.owner, f"documents/{document}/analyse")
    team.work()
    assert team.export(document, "ja") == SECOND


def test_erasing_a_document_erases_its_versions(team):
    scopes, document = Scope.objects.count(), team.add(FIRST)
    replace(team, document, SECOND.encode())
    post(team.owner, f"documents/{document}/versions", text="魚です。")
    Document.objects.filter(pk=document).update(deleted_at=timezone.now() - timedelta(days=8))
    trash.empty()
    assert [each.objects.count() for each in (Document, Sentence, StoredFile, Scope)] == [0, 0, 0, scopes]
