"""Timing the REST API, and LanguageTool's protocol."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import httpx

from benchmarks.interfaces import Timing
from benchmarks.interfaces.inputs import Inputs
from benchmarks.live_site import is_done, new_project, new_user, poll
from benchmarks.timings import duration


def by_api(address: str, inputs: Inputs) -> Iterator[Timing]:
    client = new_user(address, f"{inputs.name}-api")
    project = f"/api/projects/{new_project(client)}/"
    memory = f"/api/memories/{client.post('/api/memories/', json={'name': 'API'}).json()['id']}/"
    query = {"q": inputs.sentence.read_text("utf-8"), "source": "ja", "target": "en"}

    def job(path: str, **request: Any) -> None:
        poll(client, f"{path}{client.post(path, **request).raise_for_status().json()['id']}/", is_done, 0.05)

    def analyse(path: str, file: Path) -> None:
        preview = client.post(path, files=_upload(file)).raise_for_status().json()
        accepted = client.post(f"/api/documents/{preview['id']}/accept/").raise_for_status().json()
        poll(client, f"/api/documents/{accepted['id']}/", is_done, 0.2)

    def document() -> str:
        return f"/api/documents/{client.get(f'{project}documents/').json()['results'][0]['id']}/"

    def get(path: str, **parameters: str) -> None:
        client.get(path, params=parameters).raise_for_status()

    yield from _each_timed(
        {
            "Check one sentence": lambda: job("/api/checks/", json={"text": query["q"]}),
            "Check a message": lambda: job("/api/checks/", json={"text": inputs.message.read_text("utf-8")}),
            "Import a glossary": lambda: client.post(
                f"{project}terms/import/", files=_upload(inputs.terms)
            ).raise_for_status(),
            "Analyse a document": lambda: analyse(f"{project}documents/", inputs.document),
            "Analyse its next version": lambda: analyse(f"{document()}versions/", inputs.version),
            "Export its translation": lambda: get(f"{document()}export/", language="en"),
            "Evaluate two systems": lambda: job(
                "/api/evaluations/", files=_upload(inputs.outputs, "table"), data={"language": "ja"}
            ),
            "Import a memory": lambda: job(f"{memory}imports/", files=_upload(inputs.tmx)),
            "Search it once": lambda: get(f"{memory}search/", **query),
            "Export it": lambda: get(f"{memory}export/"),
        }
    )


def by_languagetool(address: str, inputs: Inputs) -> Iterator[Timing]:
    client = new_user(address, name := f"{inputs.name}-languagetool")
    fields = {"language": "ja", "username": name, "apiKey": client.headers["Authorization"].split()[1]}
    yield from _each_timed(
        {
            "Check one sentence": lambda: _post_until_complete(client, fields, inputs.sentence),
            "Check a message": lambda: _post_until_complete(client, fields, inputs.message),
        }
    )


def _post_until_complete(client: httpx.Client, fields: dict[str, str], file: Path) -> None:
    data = fields | {"text": file.read_text("utf-8")}
    while client.post("/v2/check", data=data).raise_for_status().json()["warnings"]["incompleteResults"]:
        pass


def _upload(path: Path, field: str = "file") -> dict[str, tuple[str, bytes]]:
    return {field: (path.name, path.read_bytes())}


def _each_timed(actions: dict[str, Callable[[], object]]) -> Iterator[Timing]:
    for feature, action in actions.items():
        start = time.perf_counter()
        action()
        yield feature, duration(time.perf_counter() - start)
