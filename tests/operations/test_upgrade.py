"""A site of release 0.1.0 is restored from its backup, and users find everything that they stored.

`released/0.1.0.zip` was written by that release's `backup`, from a small site that was filled through its API and by
scripted participants. `released/0.1.0.json.xz` holds what its API answered and exported at that moment. Neither can be
made again by this code, so never edit them. The comparison goes through the API, and so holds for any database schema.
"""

import csv
import io
import json
import lzma
from pathlib import Path
from types import SimpleNamespace

import pytest

from detection.analysis import VERSION
from tests.operations.site import Person, worker
from tests.processes import Server, orikaeshi
from tests.revision.studies.scripts import ScriptedParticipant, ScriptedRater
from tests.servers import eventually

pytestmark = pytest.mark.slow
FOLDER = Path(__file__).parent / "released"
RECORD = json.loads(lzma.decompress((FOLDER / "0.1.0.json.xz").read_bytes()))
NAMES = SimpleNamespace(**RECORD["names"])
# These follow from today's engine, measure and workers, or are wording. The tests after the first look at them.
RECKONED = {"is_stale", "waiting", "problem", "heading", "label", "notes"}
NEVER_EXPIRE = {"ORIKAESHI_KEEP_DAYS": "100000"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """It has no worker, so nothing changes until a test starts one."""
    home = tmp_path_factory.mktemp("upgraded")
    restored = orikaeshi(home, "restore", str(FOLDER / "0.1.0.zip"))
    assert restored.returncode == 0, restored.stderr
    with Server(home, "--no-worker", **NEVER_EXPIRE) as server:
        eventually(lambda: server.health().get("database"))
        yield SimpleNamespace(home=home, server=server, hana=Person(server.url, RECORD["tokens"]["hana"]))
    assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def working(site):
    with worker(site.home, **NEVER_EXPIRE):
        site.server.wait_until_healthy()
        yield site.hana


def losses(old, new, path):
    """Where the new answer lacks something that the old one had. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() - RECKONED:
            yield from losses(old[key], new.get(key, "(missing)"), f"{path} {key}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{path} {number}")
    elif new != (pytest.approx(old) if isinstance(old, float) else old):
        yield f"{path}: {old!r} became {new!r}"


def parsed(path, text):
    if path.endswith(".csv"):
        return list(csv.DictReader(io.StringIO(text)))
    return json.loads(text) if path.endswith(".json") else text


def test_every_answer_and_export_of_the_release_is_still_given(site):
    def fetch(path):
        text = site.hana.http.get(path).raise_for_status().content.decode("utf-8-sig")
        return text.replace(site.server.url, "http://127.0.0.1")

    found = [each for path, old in RECORD["answers"].items() for each in losses(old, json.loads(fetch(path)), path)]
    for path, old in RECORD["files"].items():
        found += losses(parsed(path, old), parsed(path, fetch(path)), path)
    assert not found, "\n".join(found)
    assert Person(site.server.url, RECORD["tokens"]["ken"]).get(NAMES.project)["name"] == "Notices"


def test_its_results_are_stale_and_keep_their_verdicts(site):
    hana = site.hana
    sentences = hana.get(f"{NAMES.project}/sentences")["results"]
    judged = [(each, now) for each in sentences for now in each["translations"] if now["analysis"]]
    assert all(now["is_stale"] and now["analysis"]["version"] == VERSION for _, now in judged)
    counted = [(each["verdict"], now["analysis"]["verdict"]) for each, now in judged if not now["is_corrected"]]
    assert set(counted) == {("failed", "failed"), ("passed", "passed")}
    assert [section["is_stale"] for section in hana.get("dashboard")["automatic"]] == [True]
    assert hana.get(NAMES.check)["is_stale"]
    assert hana.http.post(f"{NAMES.check}/sentences/0/table/").status_code == 409
    analysis = hana.post(NAMES.table)["analysis"]
    blamed = "".join(node["text"] for node in analysis["table"]["tree"] if node["verdict"] == "failed")
    assert analysis["flagged"]
    assert all(analysis["text"][each["start"] : each["end"]] in blamed for each in analysis["flagged"])


def test_its_password_and_its_pages_work(site):
    with site.hana.guest() as browser:
        browser.get("/accounts/login/")
        typed = {"username": "hana", "password": "an example password"}
        browser.post("/accounts/login/", data=typed | {"csrfmiddlewaretoken": browser.cookies["orikaeshi_csrf"]})
        check = browser.get(f"/{NAMES.check}/").raise_for_status().text
        assert "Check it again" in check and "You said it is fine" in check and "さくら商事" in check
        assert "Go on with what is installed" in browser.get(f"/{NAMES.running}/").text
        assert "Stale, from an earlier engine" in browser.get("/dashboard/").text
        assert "Stale" in browser.get(f"/{NAMES.project}/queue/").text


def test_its_unfinished_jobs_finish_and_its_documents_can_be_analysed_again(working):
    hana = working
    assert [hana.outcome(job)["state"] for job in RECORD["unfinished"]] == ["done"] * len(RECORD["unfinished"])
    hana.wait(NAMES.unanalysed, lambda now: now["translations"][0]["analysis"])
    assert hana.wait(NAMES.pending_table, lambda now: not now["pending"])["analysis"]["table"]
    approved = hana.get(NAMES.approved)
    hana.post(f"{NAMES.document}/analyse")
    hana.finished(NAMES.document)
    for sentence in (NAMES.revised, NAMES.unanalysed):
        [now] = hana.get(sentence)["translations"]
        assert now["analysis"] and not now["is_stale"]
    assert hana.get(NAMES.approved) == approved
    assert [section["is_stale"] for section in hana.get("dashboard")["automatic"]] == [False, True]


def test_its_running_study_pauses_and_goes_on_when_the_experimenter_says_so(working):
    hana, study = working, NAMES.running
    paused = hana.get(study)
    assert paused["problem"]["code"] == "changed" and "go on with what is installed" in paused["problem"]["message"]
    assert hana.get(NAMES.closed)["problem"] is None
    participant = ScriptedParticipant(hana.guest(), NAMES.participant)
    assert "paused" in participant.says

    hana.post(f"{study}/accept-changes")
    now = hana.wait(study, lambda now: now["stage"] == "revising")
    assert now["problem"] is None and now["frozen"] == paused["frozen"]
    assert [each["answers_before"] for each in now["amendments"]] == [3]
    assert "Sentence 2 of 2" in participant.look().says and participant.text_of("back")
    assert participant.finish().code
    hana.post(f"{study}/start-grading")
    hana.wait(study, lambda now: now["stage"] == "grading")
    assert ScriptedRater(hana.guest(), hana.post(f"{study}/raters/invite")[0]["link"]).send("consent").finish()
    assert hana.get(f"{study}/results")["coverage"]["participants"] == 2
