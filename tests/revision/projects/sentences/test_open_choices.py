"""Questions in a project: the queue's filter, the sentence page, and who is left alone."""

from revision.checks.models import CheckedSentence
from tests.revision.projects.conftest import post, sent_to

OPEN, OTHER = "領収書は結構です。", "店は20日まで休業します。"
ASK = "Do you accept, or decline?"


def opened(client, sentence):
    """Return the card that the sentence's page loads."""
    path = f"/projects/sentences/{sentence['id']}/try/"
    return client.post(path, {"text": sentence["text"], "language": "en"}).text


def press(client, suffix):
    return client.post(f"/sentences/{CheckedSentence.objects.latest('pk').pk}/questions/{suffix}/").text


def test_the_queue_lists_open_questions_until_someone_settles_them(team):
    document = team.add(f"{OPEN}\n猫を見ました。\n{OTHER}\n")
    first, second = team.queue(show="questions", order="document")
    assert [first["text"], second["text"]] == [OPEN, OTHER]
    assert team.owner.get(f"/{team.path}/queue/", {"show": "questions"}).text.count("Questions × 1") == 2
    reviewer = team.member("reviewer")

    def asks_reviewer():
        return ASK in reviewer.get(f"/projects/sentences/{first['id']}/").text

    assert asks_reviewer()
    letter = team.member("reader").get(f"/projects/documents/{document}/read/").text
    assert "Text 0" in letter and ASK not in letter

    team.act(reviewer, "approve", [first])
    assert team.texts(show="questions") == [OTHER] and not asks_reviewer()
    team.act(reviewer, "reopen", [first])
    assert len(team.texts(show="questions")) == 2
    post(reviewer, f"sentences/{first['id']}/corrections", language="en", text="No receipt, thanks.", base=0)
    assert team.texts(show="questions") == [OTHER] and not asks_reviewer()


def test_a_question_that_one_member_calls_clear_is_clear_for_the_team_and_nowhere_else(team):
    team.add(OPEN)
    [sentence], reviser = team.queue(), team.member("reviser")
    assert ASK in opened(reviser, sentence)
    press(reviser, "0/clear")
    assert ASK not in opened(team.owner, sentence) and team.texts(show="questions") == []
    assert ASK in press(team.owner, "reopen") and team.texts(show="questions") == [OPEN]
    press(team.owner, "0/clear")
    team.add(f"{OPEN}\n")
    assert team.texts(show="questions") == [OPEN]


def test_a_paid_engine_translates_readings_only_when_asked(team, engine, deepl):
    team.add(OPEN)
    engine.monthly_budget = 10_000
    engine.save()
    card = opened(team.owner, team.queue()[0])
    assert "Translate the readings" in card
    assert 'hx-trigger="load, click"' not in card
    team.work()
    assert "必要ありません" not in sent_to(deepl)
    press(team.owner, "translate")
    team.work()
    [question] = CheckedSentence.objects.get(is_done=True).analysis["questions"]
    assert all(reading["translation"] for reading in question["readings"])


def test_a_reading_is_saved_as_a_revision_that_says_so(team):
    team.add(OPEN)
    [sentence] = team.queue()
    reading = sentence["translations"][0]["analysis"]["questions"][0]["readings"][1]["text"]
    assert (
        post(
            team.owner, f"sentences/{sentence['id']}/revisions", text=reading, base=0, suggestion="reading"
        ).status_code
        < 300
    )
    team.work()
    assert team.texts(show="questions") == []
    assert "Answer to a question" in team.owner.get(f"/projects/sentences/{sentence['id']}/").text
