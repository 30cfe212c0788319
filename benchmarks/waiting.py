"""How long a writer waits on a real server, alone and during a bulk job.

    E=../shared/data/eval; python -m benchmarks.waiting $E/business.tsv --home ~/.orikaeshi

Each sentence is new to the server, and is submitted and polled through the API.
"""

import argparse
import random
import socket
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx

from benchmarks import scratch_site
from benchmarks.sentences import read_sentences

POLL_SECONDS = 0.03


def poll(client: httpx.Client, url: str, is_ready: Callable[[Any], bool]) -> Any:
    while not is_ready(answer := client.get(url).json()):
        if answer.get("problem"):
            sys.exit(answer["problem"]["message"])
        time.sleep(POLL_SECONDS)
    return answer


def waits(client: httpx.Client, texts: Sequence[str]) -> dict[str, list[float]]:
    found = defaultdict(list)
    for text in texts:
        start = time.perf_counter()
        url = client.post("/api/checks/", json={"text": text}).json()["url"]
        poll(client, url, lambda check: check["sentences"][0]["analysis"])
        found["Verdict"].append(time.perf_counter() - start)
        analysis = poll(client, url, lambda check: check["state"] == "done")["sentences"][0]["analysis"]
        if analysis["flagged"]:
            found["Underlines, if it fails"].append(time.perf_counter() - start)
        for name, route in [("Full table", "table"), ("Rewrites, from the click on an underline", "rewrites")]:
            if route == "table" or analysis["flagged"]:
                client.post(follow_up := f"{url}sentences/0/{route}/")
                poll(client, follow_up, lambda answer: not answer.get("pending"))
                found[name].append(time.perf_counter() - start)
                start = time.perf_counter()
    return found


def start_bulk_job(client: httpx.Client, texts: Sequence[str]) -> str:
    engine = client.get("/api/engines/").json()[0]["name"]
    project = client.post("/api/projects/", json={"name": "Bulk", "source": "ja", "engines": {"en": engine}}).json()
    text = "\n\n".join(f"{text}\n\n{number}月は、{text}" for number in range(1, 6) for text in texts)
    document = client.post(f"/api/projects/{project['id']}/documents/", json={"text": text}).json()
    url = f"/api/documents/{document['id']}/"
    client.post(f"{url}accept/")
    poll(client, url, lambda answer: answer["cursor"])
    return url


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="a data folder whose models to use")
    parser.add_argument("--sentences", type=int, default=60)
    options = parser.parse_args()
    scratch_site.set_up(options.home)
    from revision.accounts.models import ApiToken, User

    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]

    def new_user(name: str) -> httpx.Client:
        headers = {"Authorization": f"Bearer {ApiToken(owner=User.objects.create_user(name)).issue()}"}
        return httpx.Client(base_url=f"http://127.0.0.1:{port}", headers=headers, trust_env=False, timeout=60)

    texts = sorted(set(read_sentences(options.file)))
    chosen = random.Random(0).sample(texts, options.sentences)
    # Users share no stored translations, so the second meets the same sentences as new.
    first, second = new_user("first"), new_user("second")
    with subprocess.Popen(
        [sys.executable, "-m", "config.cli", "serve", "--port", str(port)], stdout=subprocess.DEVNULL
    ) as server:
        try:
            while not is_healthy(first):
                time.sleep(0.5)
            alone = waits(first, chosen)
            job = start_bulk_job(first, texts)
            busy = waits(second, chosen)
            assert first.get(job).json()["state"] != "done", "the bulk job ended too soon"
        finally:
            server.terminate()
    print("| Wait | Median | 90% within | During a bulk job |\n|---|---|---|---|")
    for name, seconds in alone.items():
        median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=10)[-1]
        print(f"| {name} | {median:.2f} s | {slow:.2f} s | {statistics.median(busy[name]) / median:.1f}x |")


def is_healthy(client: httpx.Client) -> bool:
    with suppress(httpx.TransportError):
        return client.get("/healthz").is_success
    return False


if __name__ == "__main__":
    main()
