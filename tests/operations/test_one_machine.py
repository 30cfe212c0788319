"""The default set-up, with SQLite and no broker to install: a crowd, a silent engine, a full disk and backups."""

import json
import re
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from time import sleep
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from revision.engines.sealed_fields import PREFIX, STORED, sealing_with, unseal
from revision.jobs import pacing
from tests import servers
from tests.operations.everything import one_of_everything
from tests.operations.site import Person, new_sentences, set_up
from tests.processes import Server, orikaeshi
from tests.servers import eventually

pytestmark = pytest.mark.slow
PEOPLE = 30
DEFAULTS = {"DATABASE_URL": "", "REDIS_URL": ""}


@pytest.fixture(scope="module")
def site(tmp_path_factory, engine):
    home = tmp_path_factory.mktemp("home")
    is_small_disk = not subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=200m", "tmpfs", home], capture_output=True
    ).returncode
    try:
        tokens = set_up(home, engine, PEOPLE, **DEFAULTS)
        with Server(home, ORIKAESHI_ENGINE_TIMEOUT="8", **DEFAULTS) as server:
            server.wait_until_healthy()
            people = [Person(server.url, token) for token in tokens]
            has_revision = people[0].save_a_revision()
            yield SimpleNamespace(
                home=home, is_small_disk=is_small_disk, server=server, people=people, has_revision=has_revision
            )
    finally:
        if is_small_disk:
            subprocess.run(["umount", "--lazy", home], check=True)


@pytest.fixture(autouse=True)
def _saved_work_survives(site):
    yield
    assert site.has_revision()


def test_thirty_people_work_at_once_during_a_bulk_job_and_see_no_error(site):
    owner, *others = site.people
    project = owner.new_project()
    owner.finished(owner.add(project, new_sentences(PEOPLE)))
    sentences = owner.get(f"{project}/sentences")["results"]
    for person in others:
        person.post("projects/join", link=owner.post(f"{project}/invitations", role="reviser")["link"])
    bulk = owner.add(project, new_sentences(1500))
    eventually(lambda: owner.get(bulk)["stage"] == "ready")

    def work(person, sentence, texts):
        path = f"sentences/{sentence['id']}"
        check = person.post("checks", text=texts[0], engine="deepl", measure="paper")
        for base, text in enumerate(texts):
            person.post(f"{path}/revisions", text=text, base=base)
            person.post(f"{path}/comments", text="Clearer?", base=base + 1)
            person.get(f"{project}/sentences", page_size=5)
        assert person.outcome(f"checks/{check['id']}")["state"] == "done"
        assert person.get(path)["text"] == texts[-1]

    assert owner.get(bulk)["state"] != "done"
    with ThreadPoolExecutor(PEOPLE) as pool:
        list(pool.map(work, site.people, sentences, [new_sentences(2) for _ in sentences]))
    owner.finished(bulk)
    assert "Traceback" not in site.server.log


def test_an_engine_that_never_answers_stops_the_job_with_its_reason(site, engine):
    person, sentences = site.people[0], new_sentences(2)
    with engine.holding(sentences[0]):
        stopped = person.outcome(document := person.add(person.new_project(), sentences))
    assert stopped["problem"]["code"] == "unreachable" and "did not answer" in stopped["problem"]["detail"]
    person.post(f"{document}/analyse")
    person.finished(document)


def test_a_service_that_hangs_holds_up_nobody_else_and_is_sent_nothing_after_stop(site, engine):
    waiting, other = site.people[:2]
    [text], sentences = new_sentences(1), new_sentences(2)
    with engine.holding(text) as wait_until_held:
        check = f"checks/{waiting.post('checks', text=text, engine='deepl')['id']}"
        wait_until_held()
        assert other.outcome(f"checks/{other.post('checks', text=text)['id']}")["state"] == "done"
        with engine.holding(sentences[0]) as wait_until_held:
            document = waiting.add(waiting.new_project(), sentences)
            wait_until_held()
            other.finished(other.add(other.new_project(), new_sentences(1)))
            assert waiting.post(f"{document}/cancel")["problem"]["code"] == "cancelled"
            sleep(pacing.CONFIRM_SECONDS)
    assert waiting.outcome(check)["state"] == "done"
    # The answer that was paid for arrives, and is not sent on to be translated back.
    other.finished(other.add(other.new_project(), new_sentences(1)))
    assert engine.times_sent(sentences[0]) == (1, 0)
    waiting.post(f"{document}/analyse")
    waiting.finished(document)
    assert engine.times_sent(sentences[0]) == (1, 1)


def test_the_longest_sentences_hold_up_nobody_else_and_fit_in_memory(site):
    heavy, other = site.people[:2]
    first, *longest = ("、".join(each[:-1] for each in new_sentences(200))[:993] + "。" for _ in range(129))
    check = f"checks/{heavy.post('checks', text=first, measure='paper')['id']}"
    heavy.wait(check, lambda now: now["sentences"][0]["analysis"])
    assert other.outcome(f"checks/{other.post('checks', text='雨が降った。')['id']}")["state"] == "done"
    assert heavy.get(check)["state"] == "running"
    heavy.http.delete(f"{check}/")  # or it would starve the other worker, whose priority is low
    document = heavy.add(heavy.new_project(engine="builtin"), longest)
    heavy.wait(document, lambda now: now["stage"] == "ready")
    other.finished(other.add(other.new_project(engine="builtin"), new_sentences(1)))
    assert heavy.get(document)["state"] == "running"
    heavy.post(f"{document}/cancel")
    with closing(sqlite3.connect(site.home / "orikaeshi.sqlite3")) as database:
        for (name,) in database.execute("SELECT name FROM jobs_worker").fetchall():
            if (status := Path("/proc", name.split("-")[-2], "status")).exists():
                assert int(re.search(r"VmHWM:\s+(\d+)", status.read_text())[1]) < 2_000_000  # in kB


def test_the_disk_fills_up_in_the_middle_of_a_job(site, engine):
    if not site.is_small_disk:
        pytest.skip("only root can mount a small disk")
    person, sentences, ballast = site.people[0], new_sentences(100), site.home / "ballast"
    project = person.new_project()
    try:
        with engine.holding(sentences[0]) as wait_until_held:
            document = person.add(project, sentences)
            wait_until_held()
            with closing(sqlite3.connect(site.home / "orikaeshi.sqlite3", timeout=30)) as database:
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # or its log would have room for a while
            with suppress(OSError), ballast.open("wb", buffering=0) as file:
                while True:
                    file.write(bytes(2**20))
        refused = person.http.post(f"{project}/documents/", json={"text": "".join(new_sentences(500))})
        assert refused.status_code == 503 and "disk may be full" in refused.json()["detail"]
        assert site.has_revision()
        assert eventually(lambda: person.get(document)["problem"])
    finally:
        ballast.unlink()
    assert person.outcome(document)["problem"]["code"] == "storage"
    person.post(f"{document}/analyse")
    person.finished(document)
    assert person.get(f"{project}/documents")["count"] == 1


def test_a_backup_made_during_a_job_is_restored_while_the_site_runs(site, engine, tmp_path):
    person, sentences, backup = site.people[0], new_sentences(3), str(tmp_path / "backup.zip")
    with engine.holding(sentences[0]) as wait_until_held:
        document = person.add(person.new_project(), sentences)
        wait_until_held()
        assert orikaeshi(site.home, "backup", backup, **DEFAULTS).returncode == 0
    later = person.new_project()
    assert "--replace" in orikaeshi(site.home, "restore", backup, **DEFAULTS).stderr
    assert person.get(later)
    assert orikaeshi(site.home, "restore", backup, "--replace", **DEFAULTS).returncode == 0
    assert person.http.get(f"{later}/").status_code == 404
    person.finished(document)
    site.server.wait_until_healthy()


@servers.needed
def test_a_site_moves_to_postgresql_and_back_with_every_row(site, tmp_path):
    backup, there, back = str(tmp_path / "backup.zip"), tmp_path / "there", tmp_path / "back"
    postgres = servers.variables_of("moved")
    (site.home / "lexicon").mkdir(exist_ok=True)
    (site.home / "lexicon/own.txt").write_text("鯖")

    def run(home, *arguments, **variables):
        result = orikaeshi(home, *arguments, **variables)
        assert result.returncode == 0, result.stderr

    ids = one_of_everything(site.people[0])
    run(site.home, "backup", backup, **DEFAULTS)
    run(there, "restore", backup, **postgres)
    run(there, "backup", again := str(tmp_path / "again.zip"), **postgres)
    run(back, "restore", again, **DEFAULTS)
    assert rows_in(again, tmp_path / "second") == rows_in(backup, tmp_path / "first")
    for name in ("secret-key", "lexicon/own.txt"):
        assert (back / name).read_text() == (site.home / name).read_text()
    with Server(there, "--no-worker", **postgres) as server:
        eventually(lambda: server.health().get("database"))
        moved = Person(server.url, site.people[0].token)
        assert site.has_revision(moved)
        results, search = f"studies/{ids['studies']}/results", f"memories/{ids['memories']}/search"
        assert moved.get(results) == site.people[0].get(results)
        assert moved.get(search, q="鯖を読みました。", source="ja", target="en")
        moved.new_project()  # new rows get unused ids


def rows_in(backup, folder):
    def plain(value):
        if isinstance(value, str) and value.startswith(PREFIX):  # sealing gives another text each time
            with sealing_with(secret_key):
                value = unseal(value, STORED)
            assert value is not None
        is_json = isinstance(value, str) and value.startswith(("{", "["))
        return json.dumps(json.loads(value), sort_keys=True) if is_json else repr(value)

    with ZipFile(backup) as archive, closing(sqlite3.connect(archive.extract("orikaeshi.sqlite3", folder))) as database:
        secret_key = archive.read("secret-key").decode()
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
        tables -= {"sqlite_sequence", "django_migrations", "jobs_worker", "jobs_turn"}
        return {
            name: sorted([*map(plain, row)] for row in database.execute(f"SELECT * FROM {name}")) for name in tables
        }
