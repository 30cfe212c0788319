"""A real SMTP server on loopback, which the site is set to use."""

import re
from contextlib import contextmanager
from email import message_from_bytes, policy

import environ
import pytest
from aiosmtpd.controller import Controller
from django.utils import timezone

from revision.notifications import rounds
from revision.notifications.models import Mailbox, Webhook
from tests.revision.projects.conftest import engine, team, worst  # noqa: F401
from tests.servers import free_port

PASSWORD = "correct-horse-9"


class MailServer:
    def __init__(self):
        self.port, self.mails = free_port(), []
        self.url = f"smtp://127.0.0.1:{self.port}"

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, ready_timeout=60, server_hostname="localhost")
        self._controller.start()

    def stop(self):
        self._controller.stop()

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def link(self):
        return re.search(r"http\S+", self.mails[-1].get_content())[0]


@pytest.fixture
def smtp(settings):
    server = MailServer()
    for name, value in environ.Env.email_url_config(server.url).items():
        setattr(settings, name, value)
    settings.ORIKAESHI_SENDS_MAIL = True
    server.start()
    yield server
    server.stop()


@pytest.fixture
def next_round(work):
    def take():
        for model in (Mailbox, Webhook):
            model.objects.update(due_at=timezone.now())
        rounds.start_due()
        work()

    return take
