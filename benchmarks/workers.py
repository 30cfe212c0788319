"""How one document's analysis scales from one one-thread worker to two.

    python -m benchmarks.workers ../shared/data/eval/business.tsv --home ~/.orikaeshi

It runs on PostgreSQL and Redis if DATABASE_URL and REDIS_URL name an empty database and queue.
"""

import argparse
import statistics
import time
from contextlib import ExitStack
from pathlib import Path

import httpx

from benchmarks import scratch_site
from benchmarks.live_site import add_document, is_done, new_user, poll, running, serving
from benchmarks.sentences import read_sentences

POLL_SECONDS = 0.5


def rate(client: httpx.Client, texts: list[str]) -> float:
    start = time.perf_counter()
    document = poll(client, add_document(client, texts), is_done, POLL_SECONDS)
    return float(document["sentence_count"] / (time.perf_counter() - start))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--home", type=Path, required=True, help="a data folder whose models to use")
    parser.add_argument("--repeats", type=int, default=2)
    options = parser.parse_args()
    scratch_site.set_up(options.home)
    from revision.jobs.models import Worker

    texts, rates = list(dict.fromkeys(read_sentences(options.file))), []
    with serving("--no-worker") as address, ExitStack() as workers:
        for count in (1, 2):
            workers.enter_context(running("worker", ORIKAESHI_THREADS="1"))
            while Worker.objects.alive().filter(engine_is_up=True).count() < count:
                time.sleep(POLL_SECONDS)
            client = new_user(address, f"user{count}")
            rates.append(statistics.median(rate(client, texts) for _ in range(options.repeats)))
    print(f"One worker: {rates[0]:.1f} sentences a second. Two: {rates[1]:.1f} ({rates[1] / rates[0]:.2f}x).")


if __name__ == "__main__":
    main()
