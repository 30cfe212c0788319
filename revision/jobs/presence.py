"""This worker process, as the pages, `/healthz` and other workers see it."""

import os
import secrets
import socket
from collections.abc import Iterable

from django.db.models import QuerySet
from django.db.models.functions import Now

from revision.jobs import lifecycle
from revision.jobs.models import Turn, Worker
from revision.jobs.queues import QUEUES

NAME = f"{socket.gethostname()[:60]}-{os.getpid()}-{secrets.token_hex(3)}"


def row() -> QuerySet[Worker]:
    return Worker.objects.filter(name=NAME)


def beat(queues: Iterable[str] = QUEUES.values()) -> None:
    """Notes that this worker is alive, by the database's clock, since machines' clocks differ."""
    Worker.objects.update_or_create(name=NAME, defaults={"seen_at": Now(), "queues": " ".join(queues)})


def leave() -> None:
    """Hands back this worker's turns, which are not to blame for its going."""
    lifecycle.release(Turn.objects.filter(worker=NAME))
    row().delete()
