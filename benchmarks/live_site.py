"""A real server on the scratch site, and its API."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import httpx

COMMAND = [sys.executable, "-m", "config.cli"]
POLL_SECONDS = 0.03


@contextmanager
def running(*arguments: str, **variables: str) -> Iterator[None]:
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.DEVNULL, env=os.environ | variables) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def serving(*options: str) -> Iterator[str]:
    """Serve a site, and yield its address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    with running("serve", "--port", str(port), *options, ORIKAESHI_REQUESTS_A_MINUTE="100000"):
        yield f"http://127.0.0.1:{port}"


def new_user(address: str, name: str) -> httpx.Client:
    """Make an administrator's client, once the site is healthy."""
    from revision.accounts.models import ApiToken, User

    headers = {"Authorization": f"Bearer {ApiToken(owner=User.objects.create_user(name, is_staff=True)).issue()}"}
    client = httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=600)
    while True:
        with suppress(httpx.TransportError):
            if client.get("/healthz").is_success:
                return client
        time.sleep(0.5)


def poll(client: httpx.Client, url: str, is_ready: Callable[[Any], bool], pause: float = POLL_SECONDS) -> Any:
    while not is_ready(answer := client.get(url).json()):
        if answer.get("problem"):
            sys.exit(answer["problem"]["message"])
        time.sleep(pause)
    return answer


def new_project(client: httpx.Client) -> int:
    engine = client.get("/api/engines/").json()[0]["name"]
    settings = {"name": "Bulk", "source": "ja", "engines": {"en": engine}}
    return int(client.post("/api/projects/", json=settings).json()["id"])


def add_document(client: httpx.Client, texts: Sequence[str]) -> str:
    """Add a document in a project of its own, so that none of its translations is stored, and return its address."""
    document = client.post(f"/api/projects/{new_project(client)}/documents/", json={"text": "\n\n".join(texts)}).json()
    url = f"/api/documents/{document['id']}/"
    client.post(f"{url}accept/")
    return url


def is_done(job: Any) -> bool:
    return bool(job["state"] == "done")
