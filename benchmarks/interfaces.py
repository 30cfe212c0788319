"""Each feature by command, API and page, on an input and on one ten times as large.

    python -m benchmarks.interfaces ../shared/data --home ~/.orikaeshi

A command's time includes its start. A page's or the API's is from the request until the result has been fetched.
"""

import argparse
import csv
import random
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import httpx
from playwright.sync_api import sync_playwright

from benchmarks import scratch_site
from benchmarks.live_site import COMMAND, add_document, is_done, new_project, new_user, poll, serving
from benchmarks.tmx import sample_pairs, save_tmx
from translation.formats.tables import read_table

SENTENCES, SEGMENTS, UNITS, MESSAGE = 100, 200, 10_000, 10
Timing = tuple[str, str, str]  # the feature, the interface, and what it took


class Inputs:
    def __init__(self, data: Path, folder: Path, scale: int) -> None:
        self.name, self.folder = f"x{scale}", folder
        business, tagged = (_rows(data / "eval" / name) for name in ("business.tsv", "tagged-software-en-ja.tsv"))
        self.sentences = list(dict.fromkeys(row["source"] for row in business))[: SENTENCES * scale]
        self.message = "\n".join(self.sentences[-MESSAGE * scale :])
        self.table = self._table("plain.csv", ["source"], [[each] for each in self.sentences])
        self.tagged = self._table("tagged.csv", ["source"], [[row["source"]] for row in tagged[: SENTENCES * scale]])
        outputs = [[row["source"], row["reference"], row["reference"][1:], row["reference"][:-2]] for row in tagged]
        self.outputs = self._table("outputs.csv", ["source", "reference", "one", "two"], outputs[: SEGMENTS * scale])
        self.tmx = folder / "units.tmx"
        save_tmx(self.tmx, sample_pairs(data / "parallel", UNITS * scale))
        self.query = folder / "query.txt"
        self.query.write_text(self.sentences[0], encoding="utf-8")

    def _table(self, name: str, header: list[str], rows: list[list[str]]) -> Path:
        with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return self.folder / name


def _rows(path: Path) -> list[dict[str, str]]:
    rows = read_table(path.read_bytes(), path.name, ["source"])
    return random.Random(0).sample(rows, len(rows))


def command(*arguments: object) -> str:
    start = time.perf_counter()
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:  # the peak that `wait4` gives would include this process's
        status = dict(line.split(":", 1) for line in Path(f"/proc/{process.pid}/status").read_text().splitlines())
        peak = int(status["VmHWM"].split()[0]) if "VmHWM" in status else peak
        time.sleep(0.02)
    assert process.returncode == 0, arguments
    return f"{time.perf_counter() - start:.1f} s, {peak // 1024:,} MB"


def timed(action: Callable[[], object]) -> str:
    start = time.perf_counter()
    action()
    return f"{time.perf_counter() - start:.2f} s"


def by_command(inputs: Inputs) -> Iterator[Timing]:
    memory, backup = ["--memory", inputs.name], inputs.folder / "backup.zip"
    commands: dict[str, list[object]] = {
        "Translate": ["translate", inputs.table, "--from", "ja", "--to", "en", "--no-cache"],
        "Translate with tags": [
            "translate",
            inputs.tagged,
            "--from",
            "en",
            "--to",
            "ja",
            "--markup",
            "project",
            "--no-cache",
        ],
        "Analyse a document": ["analyze", inputs.table, "--json", "--no-cache"],
        "Evaluate two systems": ["evaluate", inputs.outputs, "--to", "ja", "--column", "one", "--column", "two"],
        "Import a memory": ["tm_import", inputs.tmx, *memory],
        "Search it once": ["tm_search", inputs.query, *memory, "--from", "ja", "--to", "en"],
        "Export it": ["tm_export", *memory],
        "Back up the site": ["backup", backup, "--no-models"],
        "Restore it": ["restore", backup, "--replace"],
    }
    for feature, arguments in commands.items():
        yield feature, "Command", command(*arguments)


def by_api(client: httpx.Client, inputs: Inputs) -> Iterator[Timing]:
    def job(path: str, **request: Any) -> None:
        poll(client, f"{path}{client.post(path, **request).raise_for_status().json()['id']}/", is_done, 0.05)

    memory = f"/api/memories/{client.post('/api/memories/', json={'name': 'API'}).json()['id']}/"
    query = {"q": inputs.sentences[0], "source": "ja", "target": "en"}
    table = {"table": ("outputs.csv", inputs.outputs.read_bytes())}
    actions: dict[str, Callable[[], object]] = {
        "Check a message": lambda: job("/api/checks/", json={"text": inputs.message}),
        "Analyse a document": lambda: poll(client, add_document(client, inputs.sentences), is_done, 0.2),
        "Evaluate two systems": lambda: job("/api/evaluations/", files=table, data={"language": "ja"}),
        "Import a memory": lambda: job(f"{memory}imports/", files={"file": ("a.tmx", inputs.tmx.read_bytes())}),
        "Search it once": lambda: client.get(f"{memory}search/", params=query).raise_for_status(),
        "Export it": lambda: client.get(f"{memory}export/").raise_for_status(),
    }
    for feature, action in actions.items():
        yield feature, "API", timed(action)


def by_page(client: httpx.Client, inputs: Inputs) -> Iterator[Timing]:
    """Time each feature in Chromium, as a new user, so that no translation is stored already."""
    from django.test import Client

    from revision.accounts.models import User

    own = new_user(str(client.base_url), name := f"{inputs.name}-page")
    (session := Client()).force_login(User.objects.get(username=name))
    cookies: Any = [
        {"name": key, "value": each.value, "url": str(own.base_url)} for key, each in session.cookies.items()
    ]
    project, memory = new_project(own), own.post("/api/memories/", json={"name": "Page"}).json()["id"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(base_url=str(own.base_url))
        page.context.add_cookies(cookies)
        page.set_default_timeout(600_000)

        def press(*buttons: str) -> str:
            start = time.perf_counter()
            for button in buttons:
                with page.expect_navigation():
                    page.get_by_role("button", name=button).first.click()
            page.wait_for_selector("[hx-trigger^=every]", state="detached")
            return f"{time.perf_counter() - start:.2f} s"

        page.goto("/")
        page.fill("#message", inputs.message)
        yield "Check a message", "Page", press("Check")
        page.goto(f"/projects/{project}/")
        page.set_input_files("[name=file]", inputs.table)
        yield "Analyse a document", "Page", press("Preview the file", "Import")
        page.goto("/evaluations/")
        page.set_input_files("[name=table]", inputs.outputs)
        page.fill("input[name=language]", "ja")
        yield "Evaluate two systems", "Page", press("Evaluate")
        page.goto(f"/memories/{memory}/imports/")
        page.set_input_files("[name=file]", inputs.tmx)
        yield "Import a memory", "Page", press("Import")
        page.goto(f"/memories/{memory}/?source=ja&target=en")
        page.fill("[name=q]", inputs.sentences[0])
        yield "Search it once", "Page", press("Find similar")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="a data folder whose models to use")
    options = parser.parse_args()
    scratch_site.set_up(options.home)
    results: dict[tuple[str, str], list[str]] = {}
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            inputs = Inputs(options.data, Path(folder), scale)
            timings = list(by_command(inputs))
            with serving() as address:
                client = new_user(address, inputs.name)
                poll(client, add_document(client, ["雨が降った。"]), is_done)  # the bulk worker loads its models
                timings += [*by_api(client, inputs), *by_page(client, inputs)]
        for feature, interface, taken in timings:
            results.setdefault((feature, interface), []).append(taken)
    print("| Feature | By | Usual size | Ten times |\n|---|---|---|---|")
    features = list(dict.fromkeys(feature for feature, _ in results))
    for key in sorted(results, key=lambda key: features.index(key[0])):
        print("|", " | ".join([*key, *results[key]]), "|")
    for name in ("tm_list", "results", "dashboard", "invite"):
        print(f"`{name}`: {command(name)}")


if __name__ == "__main__":
    main()
