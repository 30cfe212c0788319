from django.utils.html import escape

from tests.revision.projects.conftest import attention, get, post


def test_a_reader_points_at_words_and_is_told_when_the_sentence_is_revised(team):
    team.change(engines={"en": "local"})
    document, reader = team.add("私は昨日図書館で本を読みました。"), team.member("reader")
    [line] = get(reader, f"documents/{document}/read")["results"]
    assert "図書館" not in reader.get(f"/projects/documents/{document}/read/").text
    sentence = f"sentences/{line['id']}"
    assert post(reader, f"{sentence}/ask", language="en", words="aardvark").status_code == 409
    post(reader, f"{sentence}/ask", language="en", words="library", text="Which school is it?")
    team.work()

    [comment] = get(team.owner, f"{sentence}/comments")["results"]
    assert "私は昨日図書館で本を読みました。"[comment["start"] : comment["end"]] in ("図書館", "図書館で")
    assert "学校" in comment["question"]["translated_note"]
    assert (attention(team.owner), attention(reader)) == ({"commented": 1}, {})

    post(team.owner, f"{sentence}/revisions", text="私は昨日家で本を読みました。", base=0)
    assert attention(reader) == {}  # until the new translation is there
    team.work()
    assert (attention(team.owner), attention(reader)) == ({"review": 1}, {"answered": 1})
    assert "The sentence has been revised." in reader.get("/projects/to-do/").text
    post(reader, f"comments/{comment['id']}/acknowledge")
    assert attention(reader) == {}


def test_a_question_outlives_a_failing_engine_and_no_other_reader_sees_it(team, worst, deepl, engine):
    reader, other = team.member("reader"), team.member("reader", "other")
    comment = post(reader, f"sentences/{worst['id']}/ask", language="en", words="Text", text="Eh?").json()["id"]
    type(engine).objects.update(key="wrong")
    team.work()

    def seen_by_the_writer():
        return get(team.owner, f"sentences/{worst['id']}/comments")["results"][0]

    assert (seen_by_the_writer()["text"], seen_by_the_writer()["question"]["problem"]["code"]) == ("Eh?", "key")
    engine.save()
    post(team.owner, f"comments/{comment}/retry")
    team.work()
    assert seen_by_the_writer()["question"]["state"] == "done"
    assert "Eh?" not in str(get(other, f"documents/{worst['document']}/read"))


def test_a_revision_that_leaves_the_translation_as_it_was_answers_nothing_and_a_reply_is_translated(team):
    team.change(engines={"en": "local"})
    document, reader = team.add("私は昨日図書館で本を読みました。"), team.member("reader")
    sentence = f"sentences/{team.queue()[0]['id']}"
    comment = post(reader, f"{sentence}/ask", language="en", words="library").json()["id"]
    post(team.owner, f"{sentence}/revisions", text="私は昨日家で本を読みました。", base=0)
    post(team.owner, f"{sentence}/restore", number=0, base=1)
    team.work()
    team.act(team.owner, "approve", team.queue())
    assert (attention(team.owner), attention(reader)) == ({"commented": 1}, {})
    assert "still sees the same translation" in team.owner.get(f"/projects/{sentence}/").text

    for _ in range(2):  # a second reply is told too
        post(team.owner, f"comments/{comment}/reply", text="学校の図書館です。")
        team.work()
        assert (attention(team.owner), attention(reader)) == ({}, {"answered": 1})
        question = get(reader, f"documents/{document}/read")["results"][0]["asked"][0]["question"]
        assert question["answer"] == "replied" and "school" in (reply := question["replies"][-1]["translation"])
        for page in ("/projects/to-do/", f"/projects/documents/{document}/read/"):
            assert escape(reply) in reader.get(page).text
        post(reader, f"comments/{comment}/acknowledge")
