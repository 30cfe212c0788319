"""The web side in one process, with the real engine. `work` stands where the worker's loop would."""

import pytest
from django.core.cache import cache
from django.db.models.signals import post_migrate
from django.test import Client

from revision.accounts.models import User
from revision.jobs import presence, turns
from revision.jobs.queues import BULK, CHECKS
from tests.standins import STAND_INS

# Nothing uses them, and they would be made again after every test.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture(autouse=True)
def _site(transactional_db, settings, engine_folder):
    settings.ORIKAESHI_ENGINE = str(engine_folder)
    presence.beat()
    cache.clear()


@pytest.fixture
def work():
    def take_turns(most=1000, queues=(CHECKS, BULK)):
        for done in range(most):
            if (claim := next(filter(None, map(turns.claim_next, queues)), None)) is None:
                return done
            presence.beat()
            turns.take(claim)
            presence.beat()
        return most

    return take_turns


def signed_in(name, **fields):
    client = Client()
    client.user = User.objects.create_user(name, **fields)
    client.force_login(client.user)
    return client


@pytest.fixture
def writer():
    return signed_in("writer")


@pytest.fixture
def colleague():
    return signed_in("colleague")


@pytest.fixture
def administrator():
    return signed_in("administrator", is_staff=True)


@pytest.fixture
def deepl():
    """It gives each Japanese text a code name, and brings every one back perfectly, unless it mentions 鯖."""
    texts = {}

    def translate(text, source, target):
        if source == "ja":
            texts[name := f"Text {len(texts)}"] = text
            return name
        return "不明" if "鯖" in texts.get(text, "鯖") else texts[text]

    with STAND_INS["deepl"](translate=translate) as stand_in:
        yield stand_in


def submit(client, text, **fields):
    return client.post("/api/checks/", {"text": text, **fields}, content_type="application/json")


def checked(client, work, text, **fields):
    url = submit(client, text, **fields).json()["url"]
    work()
    return client.get(url).json()
