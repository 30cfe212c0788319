"""A whole site as real processes, used through its API, with an engine that a test can hold up."""

import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from itertools import count

import httpx

from tests.processes import COMMAND, environment, orikaeshi
from tests.servers import eventually
from tests.standins import STAND_INS

SET_UP = """
from revision.accounts.models import ApiToken, User
from revision.commands import migrate
from revision.engines.models import ConfiguredEngine
migrate()
ConfiguredEngine.objects.create(name="deepl", kind="deepl", url={url!r}, key={key!r}, languages=["ja", "en"])
for number in range({people}):
    user = User.objects.create_user(f"person{{number}}", password={password!r}, is_staff=not number)
    print(ApiToken(owner=user).issue())
"""
_serials = count(1)


class Engine:
    """It brings a sentence back perfectly, so that it is sent once there and once back, unless it has 鯖 in it."""

    def __init__(self):
        self._texts, self._open, self._held_text = {}, threading.Event(), None
        self.is_holding = threading.Event()
        self.service = STAND_INS["deepl"](translate=self._translate)

    def _translate(self, text, source, target):
        if text == self._held_text:
            self._held_text = None
            self.is_holding.set()
            self._open.wait(120)
        if source == "ja":
            self._texts[name := f"Text {next(_serials)}"] = text
            return name
        return "不明" if "鯖" in self._texts.get(text, "鯖") else self._texts[text]

    def times_sent(self, text):
        """How often the text was translated, and how often its translation was translated back."""
        sent = self.service.translated
        return sent.count(text), sum(self._texts.get(each) == text for each in sent)

    @contextmanager
    def holding(self, text):
        """The first request for that text gets no answer until the block ends."""
        self._open.clear()
        self.is_holding.clear()
        self._held_text = text
        try:
            yield lambda: eventually(self.is_holding.is_set)
        finally:
            self._open.set()


def new_sentences(number):
    """No two alike, in any test, so that no translation is stored already."""
    spell = str.maketrans("0123456789", "山川森海空花鳥月星雪")
    return [f"{str(next(_serials)).translate(spell)}を見た。" for _ in range(number)]


def set_up(home, engine, people=1, password=None, **variables):
    """Each person's token. The first is an administrator."""
    script = SET_UP.format(url=engine.service.url, key=engine.service.key, password=password, people=people)
    result = orikaeshi(home, "shell", "--no-imports", "--command", script, **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


@contextmanager
def worker(home, *options, **variables):
    with subprocess.Popen([*COMMAND, "worker", *options], env=environment(home, **variables)) as process:
        try:
            yield process
        finally:
            process.kill()


class Person:
    """`work` and a `transport` are for a site that runs in the test's own process."""

    def __init__(self, url, token, work=lambda: None, transport=None):
        self.token, self._work = token, work
        headers = {"Authorization": f"Bearer {token}"}
        self._connect = partial(httpx.Client, trust_env=False, timeout=90, transport=transport)
        self.http = self._connect(base_url=f"{url}/api/", headers=headers)

    def guest(self):
        return self._connect(base_url=self.http.base_url.join("/"))

    def get(self, path, **query):
        return self.http.get(f"{path}/", params=query).raise_for_status().json()

    def post(self, path, **fields):
        response = self.http.post(f"{path}/", json=fields)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def upload(self, path, files, **fields):
        response = self.http.post(f"{path}/", files=files, data=fields)
        assert response.is_success, response.text
        return response.json()

    def new_project(self, engine="deepl"):
        settings = {"name": "Mail", "source": "ja", "engines": {"en": engine}, "measure": "paper"}
        return f"projects/{self.post('projects', **settings)['id']}"

    def add(self, project, sentences):
        document = f"documents/{self.post(f'{project}/documents', text=chr(10).join(sentences))['id']}"
        self.post(f"{document}/accept")
        return document

    def outcome(self, job):
        """Once it has ended, one way or the other."""
        return self.wait(job, lambda now: now["state"] in ("done", "failed"))

    def wait(self, path, is_ready):
        def look():
            self._work()
            return is_ready(now := self.get(path)) and now

        return eventually(look)

    def finished(self, document):
        now = self.outcome(document)
        assert (now["state"], now["waiting"], now["cursor"]) == ("done", 0, now["sentence_count"]), now
        return now

    def save_a_revision(self):
        """Returns a test of whether it is still there, for whoever then holds this account."""
        self.finished(self.add(project := self.new_project(), new_sentences(1)))
        [sentence], [text] = self.get(f"{project}/sentences")["results"], new_sentences(1)
        self.post(path := f"sentences/{sentence['id']}/revisions", text=text, base=0)
        return lambda person=self: text in [step["revision"]["text"] for step in person.get(path)["results"]]
