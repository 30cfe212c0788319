"""The three verdicts, their reliability and their staleness, as the pages, the API and the exports give them."""

import pytest
from django.urls import reverse
from lxml import html

from detection.lexicon.classes import WORDNET_INDEX
from detection.lexicon.index import write_index
from detection.measures.names import DEFAULT_MEASURE
from detection.measures.registry import MEASURES
from detection.verdicts import Reliability
from revision.checks.models import CheckedSentence
from revision.checks.setup import Setup
from revision.checks.shown_analysis import ShownAnalysis
from revision.engines.models import ConfiguredEngine
from revision.projects.models import Sentence, Verdict
from tests.revision.conftest import checked
from tests.revision.projects.conftest import Team, get, post
from tests.revision.reports.conftest import csv_rows

TEXT = (
    "私は学生です。\n今週は猫の手も借りたいです。\n資料を送ります。\n鯖読み昼行灯の彼奴が油を売って臍で茶を沸かす。\n"
)
LABELS = {"passed": "✓ No problem found", "unsure": "? Unsure", "failed": "! Problem found"}


@pytest.fixture
def threshold(writer, work):
    """Just above the second best score, so that every verdict occurs however the measure is calibrated."""
    scores = sorted(each["analysis"]["score"] for each in checked(writer, work, TEXT)["sentences"])
    return round((scores[-1] + scores[-2]) / 2, 5)


def page_of(client, path, **query):
    return html.fromstring(client.get(path, query).text)


def words(element):
    return " ".join(element.text_content().split())


def test_each_verdict_has_its_own_sign_name_and_underline_on_the_check_page(writer, work, threshold):
    check = checked(writer, work, TEXT, threshold=threshold)
    verdicts = [each["analysis"]["verdict"] for each in check["sentences"]]
    assert set(verdicts) == set(LABELS)
    page = page_of(writer, f"/checks/{check['id']}/")
    for verdict, card in zip(verdicts, page.get_element_by_id("sentences"), strict=True):
        assert words(card.find_class("badge")[0]).startswith(LABELS[verdict])
        assert {mark.get("class") for mark in card.iter("mark")} == {verdict} - {"passed"}
    status = words(page.get_element_by_id("status"))
    assert "3 sentences need a look" in status and f"? Unsure × {verdicts.count('unsure')}" in status


def test_the_queue_and_the_dashboard_tell_the_three_apart(work, administrator, threshold):
    team = Team(work, engines={"en": "builtin"}, measure=DEFAULT_MEASURE, threshold=threshold)
    document, order = team.add(TEXT), ["failed", "unsure", "passed"]
    verdicts = [each["verdict"] for each in team.queue()]
    assert list(dict.fromkeys(verdicts)) == order
    for verdict in order:
        assert [each["verdict"] for each in team.queue(show=verdict)] == [verdict] * verdicts.count(verdict)
        badges = page_of(team.owner, f"/{team.path}/queue/", show=verdict).xpath("//ol//*[@role='img']")
        assert {f"{badge.text} {badge.get('aria-label')}" for badge in badges} == {LABELS[verdict]}
    assert [each["verdict"] for each in team.queue(show="flagged")] == verdicts[:-1]
    assert f"{verdicts.count('unsure')} ? Unsure" in words(page_of(team.owner, reverse("document", args=[document])))

    rows = csv_rows(administrator.get("/dashboard/automatic.csv").getvalue())
    assert sorted(row["verdict_after"] for row in rows) == sorted(verdicts)
    shares = get(administrator, "dashboard")["automatic"][0]["rows"][0]["everything"]["others"]
    assert {each["verdict"]: each["after"] * 4 for each in shares} == {each: verdicts.count(each) for each in order[:2]}

    # The paper's measure can fail a sentence that scores well as a whole.
    best = team.queue()[-1]["id"]
    Sentence.objects.filter(pk=best).update(verdict=Verdict.FAILED)
    assert [each["id"] for each in team.queue()].index(best) == verdicts.count("failed")


def test_a_change_of_the_measures_models_makes_every_result_stale(writer, administrator, work, settings, tmp_path):
    team = Team(work, engines={"en": "builtin"}, measure=DEFAULT_MEASURE)
    document, check = team.add("私は学生です。"), checked(writer, work, "私は学生です。")

    def staleness():
        return [
            writer.get(check["url"]).json()["is_stale"],
            team.queue()[0]["translations"][0]["is_stale"],
            get(administrator, "dashboard")["automatic"][0]["is_stale"],
        ]

    assert staleness() == [False, False, False]
    settings.ORIKAESHI_LEXICON = tmp_path
    write_index(tmp_path / WORDNET_INDEX, [("学生", "student")])
    assert staleness() == [True, True, True]
    assert "Check it again" in writer.post(f"/sentences/{CheckedSentence.objects.get().pk}/table/").text
    post(team.owner, f"documents/{document}/analyse")
    work()
    assert staleness() == [True, False, False]


def test_reliability_is_claimed_only_for_what_was_measured(writer, work, deepl, monkeypatch):
    measured = {"passed": Reliability(200, 22), "unsure": Reliability(50, 20), "failed": Reliability(40, 30)}
    monkeypatch.setattr(MEASURES[DEFAULT_MEASURE], "reliability", lambda *pair: measured if "en" in pair else None)
    ConfiguredEngine.objects.create(name="deepl", kind="deepl", url=deepl.url, key=deepl.key, languages=["ja", "fr"])

    def status(**fields):
        check = checked(writer, work, "私は学生です。", **fields)
        return check["reliability"], words(page_of(writer, f"/checks/{check['id']}/").get_element_by_id("status"))

    report, shown = status()
    assert report["measured"][0] == {"verdict": "passed", "sentences": 200, "wrong": 22}
    assert "No problem found About 11 in 100" in shown and "knows less" not in shown
    for fields in ({"threshold": 0.3}, {"measure": "paper"}, {"engine": "deepl"}):
        report, shown = status(**fields)
        assert not report["measured"] and "has not been measured" in shown
    assert report["knows_less"] and "knows less" in shown


def test_words_that_did_not_come_back_are_marked_on_a_pass_too(writer, work):
    check = checked(writer, work, TEXT.split()[-1], threshold=0)
    assert check["sentences"][0]["analysis"]["verdict"] == "passed"
    assert "昼行灯" in words(page_of(writer, f"/checks/{check['id']}/").find_class("lost")[0])


def test_a_reason_is_given_once_for_all_the_words_that_it_is_about():
    def flag(start, end, *reasons):
        return {"start": start, "end": end, "reasons": [{"code": code, "word": word} for code, word in reasons]}

    flagged = [flag(0, 2, ("drift", "猫")), flag(3, 10, ("drift", "手"), ("drift", "借り"), ("number", "3"))]
    setup = Setup("ja", "en", "builtin", DEFAULT_MEASURE, 0.5, {})
    shown = ShownAnalysis.alone({"text": "猫の、手も借りたいよ", "flagged": flagged}, setup)
    assert [(each.quotes, each.words) for each in shown.explanations] == [
        (["猫の", "手も借りたいよ"], []),
        (["手も借りたいよ"], ["3"]),
    ]
