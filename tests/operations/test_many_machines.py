"""PostgreSQL, Redis, a web server and two workers, each with a data folder of its own. Then things go wrong."""

import shutil
from contextlib import ExitStack

import httpx
import pytest

from tests import servers
from tests.operations.site import Person, new_sentences, set_up, worker
from tests.processes import Server
from tests.servers import eventually

pytestmark = [servers.needed, pytest.mark.slow]
PORTION = 128


class Cluster:
    def __init__(self, stack, folders, engine):
        self._stack, self._folders, self.redis = stack, folders, stack.enter_context(servers.Redis())
        self.variables = servers.variables_of("cluster") | {
            "REDIS_URL": self.redis.url,
            "ORIKAESHI_SECRET_KEY": "shared",
        }
        [self._token] = set_up(folders.mktemp("set-up"), engine, **self.variables)
        self.workers = [self.start_worker(), self.start_worker()]
        self.start_server()
        self.server.wait_until_healthy()

    def start_worker(self, home=None):
        return self._stack.enter_context(worker(home or self._folders.mktemp("worker"), **self.variables))

    def start_server(self):
        self.server = self._stack.enter_context(Server(self._folders.mktemp("web"), "--no-worker", **self.variables))
        eventually(lambda: self.server.health().get("database"))
        self.person = Person(self.server.url, self._token)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, engine):
    with ExitStack() as stack:
        cluster = Cluster(stack, tmp_path_factory, engine)
        cluster.has_revision = cluster.person.save_a_revision()
        yield cluster


@pytest.fixture(autouse=True)
def _saved_work_survives(cluster):
    yield
    assert cluster.has_revision(cluster.person)


def revise(person, project, text=None):
    first = person.get(f"{project}/sentences")["results"][0]
    person.post(f"sentences/{first['id']}/revisions", text=text or new_sentences(1)[0], base=0)


def test_two_workers_share_a_document_and_repeat_nothing(cluster, engine):
    person, sentences = cluster.person, new_sentences(2 * PORTION + 5)
    with engine.holding(sentences[0]) as wait_until_held:
        document = person.add(person.new_project(), sentences)
        wait_until_held()
        eventually(lambda: person.get(document)["cursor"] == PORTION + 5)  # the other worker has done all the rest
    person.finished(document)
    assert set(map(engine.times_sent, sentences)) == {(1, 1)}


def test_an_engine_that_miscounts_stops_the_job_with_its_reason(cluster, engine):
    person, engine.service.miscount = cluster.person, True
    try:
        document = person.add(person.new_project(), new_sentences(3))
        stopped = person.outcome(document)
    finally:
        engine.service.miscount = False
    assert (stopped["problem"]["code"], stopped["waiting"]) == ("reply", 3)
    person.post(f"{document}/analyse")
    person.finished(document)


def test_the_web_server_is_killed_during_an_import(cluster):
    project, sentences = cluster.person.new_project(), new_sentences(600)
    document = cluster.person.add(project, sentences)

    def upload_cut_short():
        yield b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n' + "雨だ。".encode()
        cluster.server.process.kill()
        cluster.server.process.wait()
        yield b"\r\n--x--\r\n"

    with pytest.raises(httpx.TransportError):
        headers = {"Content-Type": "multipart/form-data; boundary=x"}
        cluster.person.http.post(f"{project}/documents/", content=upload_cut_short(), headers=headers)
    cluster.start_server()
    assert cluster.person.finished(document)["sentence_count"] == len(sentences)
    assert cluster.person.get(f"{project}/documents")["count"] == 1


def test_work_goes_on_while_redis_is_down(cluster, engine):
    person, sentences = cluster.person, new_sentences(3)
    cluster.redis.__exit__()
    try:
        person.finished(document := person.add(project := person.new_project(), sentences))
        revise(person, project)
        person.wait(document, lambda now: now["waiting"] == 0)
        assert not cluster.server.health()["broker"]
    finally:
        cluster.redis.__enter__()
    cluster.server.wait_until_healthy()
    assert set(map(engine.times_sent, sentences)) == {(1, 1)}


def test_workers_are_killed_in_the_middle_of_a_document_a_check_and_a_revision(cluster, engine):
    person, sentences, [message, revision] = cluster.person, new_sentences(5), new_sentences(2)
    person.finished(revised := person.add(project := person.new_project(), new_sentences(1)))
    with engine.holding(sentences[0]) as wait_until_held:
        document = person.add(person.new_project(), sentences)
        wait_until_held()
        with engine.holding(message) as wait_until_held:
            check = f"checks/{person.post('checks', text=message, engine='deepl', measure='paper')['id']}"
            wait_until_held()
            with engine.holding(revision) as wait_until_held:
                revise(person, project, revision)
                wait_until_held()
                for each in cluster.workers:
                    each.kill()
    cluster.workers = [cluster.start_worker()]
    person.finished(document)
    assert person.outcome(check)["state"] == "done"
    person.wait(revised, lambda now: now["waiting"] == 0)


def test_a_worker_with_other_models_shows_in_the_health_check(cluster, tmp_path, engine_folder):
    assert cluster.server.health()["same_models"]
    shutil.copytree(engine_folder, tmp_path / "engine")
    cluster.start_worker(tmp_path)
    eventually(lambda: not cluster.server.health()["same_models"])
