"""What one person's heavy work costs another on a real server, how soon Stop takes effect, and the workers' memory.

    E=../shared/data/eval; python -m benchmarks.fairness $E/business.tsv --home ~/.orikaeshi

It reads the workers' memory and processor time from /proc, and so runs only on Linux.
"""

import argparse
import os
import random
import re
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import httpx

from benchmarks import scratch_site
from benchmarks.live_site import add_document, is_done, new_user, poll, serving
from benchmarks.sentences import read_sentences

IDLE_TICKS, IDLE_SECONDS = 4, 0.5


def long_sentences(texts: Sequence[str], length: int) -> Iterator[str]:
    clauses, draw = [text[:-1] for text in texts if re.fullmatch(r"[^。！？!?「」\s]+。", text)], random.Random(0)
    while True:
        yield "、".join(draw.sample(clauses, 100))[: length - 1] + "。"


def checked(client: httpx.Client, text: str) -> float:
    start = time.perf_counter()
    poll(client, client.post("/api/checks/", json={"text": text}).json()["url"], is_done)
    return time.perf_counter() - start


def report_waits(label: str, client: httpx.Client, texts: Iterator[str], is_over: Callable[[], object]) -> None:
    start, waits = time.perf_counter(), []
    while not is_over():
        waits.append(checked(client, next(texts)))
        time.sleep(1)
    print(f"{label} takes {time.perf_counter() - start:.0f} s; {len(waits)} other checks, at most {max(waits):.1f} s")


def workers() -> dict[str, Path]:
    """Find each worker's folder under /proc, by its queue."""
    from revision.jobs.models import Worker

    return {each.queues: Path("/proc", each.name.split("-")[-2]) for each in Worker.objects.alive()}


def seconds_until_idle(process: Path) -> float:
    def ticks() -> int:
        return sum(map(int, (process / "stat").read_text().split()[13:15])) * 100 // os.sysconf("SC_CLK_TCK")

    start, busy = time.perf_counter(), True
    while busy:
        seconds, before = time.perf_counter() - start, ticks()
        time.sleep(IDLE_SECONDS)
        busy = ticks() - before > IDLE_TICKS
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="a data folder whose models to use")
    options = parser.parse_args()
    scratch_site.set_up(options.home)
    texts = sorted(set(read_sentences(options.file)))
    short = iter(random.Random(0).sample(texts, len(texts)))
    with serving() as address:
        heavy, light = new_user(address, "heavy"), new_user(address, "light")
        print(f"A check alone: at most {max(checked(light, next(short)) for _ in range(10)):.1f} s")

        long = long_sentences(texts, 994)
        url = heavy.post("/api/checks/", json={"text": next(long), "measure": "paper"}).json()["url"]
        report_waits("994 characters by the paper's measure", light, short, lambda: is_done(heavy.get(url).json()))
        url = heavy.post("/api/checks/", json={"text": next(long)}).json()["url"]
        poll(heavy, url, is_done)
        heavy.post(table := f"{url}sentences/0/table/")
        report_waits("Its table", light, short, lambda: not heavy.get(table).json()["pending"])

        long = long_sentences(texts, 950)
        url = add_document(heavy, [next(long) for _ in range(128)])
        poll(heavy, url, lambda document: document["cursor"], 0.5)
        start = time.perf_counter()
        poll(light, add_document(light, [next(short)]), is_done)
        print(f"One line beside 128 sentences of 950 characters: {time.perf_counter() - start:.1f} s")
        heavy.post(f"{url}cancel/")
        print(f"Their worker is idle {seconds_until_idle(workers()['orikaeshi-bulk']):.1f} s after Stop")
        for queue, process in workers().items():
            peak = re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())[0]
            print(f"Most memory of the worker for {queue}: {int(peak) / 1e6:.2f} GB")


if __name__ == "__main__":
    main()
