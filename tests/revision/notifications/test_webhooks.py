import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.db import connection

from revision.notifications import webhooks
from revision.notifications.models import Webhook
from tests.revision.projects.conftest import Team, post

SECRET = "/services/T0/B0/s3cret"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(self.server.status)
        self.send_header("Location", self.server.location)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@contextmanager
def chat_server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts, server.status, server.location = [], 200, ""
        server.host = f"127.0.0.1:{server.server_port}"
        server.url = f"http://{server.host}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def chat(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with chat_server() as server:
        settings.ORIKAESHI_WEBHOOK_HOSTS = [server.url]
        yield server


def connect(team, url):
    return team.owner.post(f"/{team.path}/webhook/", {"url": url})


def test_a_webhook_gets_a_count_and_a_link_for_its_own_project(chat, team, worst, work, next_round):
    for name in ("one", "two"):
        team.member("reviewer", name)
    connect(team, chat.url + SECRET)
    work()
    assert chat.posts == [{"text": "Orikaeshi: 0 waiting in To do (0 new) http://127.0.0.1:8000/projects/to-do/"}]
    other = Team(work)
    other.add()
    post(team.owner, "projects/join", link=post(other.owner, f"{other.path}/invitations", role="owner").json()["link"])
    for sentence in (worst, other.queue()[0]):
        assert post(team.owner, f"sentences/{sentence['id']}/revisions", text="本です。", base=0).status_code == 200
    next_round()
    next_round()
    assert [each["text"].split(" http")[0] for each in chat.posts[1:]] == ["Orikaeshi: 1 waiting in To do (1 new)"]


def test_a_failure_is_shown_and_tried_again_and_the_address_stays_secret(chat, team, next_round, caplog):
    chat.status = 500
    connect(team, chat.url + SECRET)
    next_round()
    page = team.owner.get(f"/{team.path}/webhook/").text
    assert "HTTP 500" in page
    with connection.cursor() as cursor:
        cursor.execute("SELECT * FROM notifications_webhook")
        assert "s3cret" not in page + caplog.text + str(cursor.fetchall())
    chat.status = 200
    next_round()
    assert len(chat.posts) == 2
    assert "Last message" in team.owner.get(f"/{team.path}/webhook/").text


def test_only_an_allowed_host_is_reached(chat, team, next_round, settings):
    with chat_server() as other:
        connect(team, chat.url + SECRET)
        for url in (other.url, f"{chat.url}@{other.host}/", f"{other.url}#{chat.host}", f"https://{chat.host}", "x"):
            assert "an administrator allows" in str(connect(team, url).context["form"].errors)
        assert Webhook.objects.get().url == chat.url + SECRET
        chat.status, chat.location = 307, other.url
        next_round()
        assert Webhook.objects.get().fault_detail == "HTTP 307"
        settings.ORIKAESHI_WEBHOOK_HOSTS = [other.host]
        assert webhooks.allowed_origins() == [f"https://{other.host}"]
        next_round()
        assert Webhook.objects.get().fault == "webhook_host"
        assert (len(chat.posts), other.posts) == (1, [])
