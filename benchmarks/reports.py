"""Results pages, the dashboard, and downloads from a real server beside pandas. All the data is scripted.

    python -m benchmarks.reports [--rows 1000000]

With DATABASE_URL, it fills that database, which must be an empty one. Times are CPU seconds, and it needs Linux.
"""

import argparse
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

from benchmarks import scratch_site

SERVER = "import socket, sys, waitress, config.wsgi as site; "
SERVER += "waitress.serve(site.application, sockets=[socket.socket(fileno=int(sys.argv[1]))])"
# Each peer is given the same rows from the same query.
PEER = """
import django, sys, tempfile; django.setup()
from revision.reports.study.tables import tables
from revision.studies.models import Study
_, header, rows = tables(Study.objects.get(pk=sys.argv[1]))[0].sheet()
out = tempfile.TemporaryFile()
import {}
print(flush=True); input()
{}
print(flush=True); input()
"""
PEERS = {
    "csv": ("pandas", "pandas.DataFrame(rows, columns=header).to_csv(out, encoding='utf-8-sig')"),
    "jsonl": ("pandas", "pandas.DataFrame(rows, columns=header).to_json(out, orient='records', lines=True)"),
}


def usage(pid: int) -> tuple[float, float]:
    """CPU seconds so far, and the peak of memory in MB."""
    ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), int(peak) / 1000


@contextmanager
def server(token: str) -> Iterator[tuple[httpx.Client, int]]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-c", SERVER, str(listener.fileno())]
        process = subprocess.Popen(command, pass_fds=[listener.fileno()])
        address, headers = f"http://127.0.0.1:{listener.getsockname()[1]}", {"Authorization": f"Bearer {token}"}
        try:
            with httpx.Client(base_url=address, headers=headers, timeout=600, trust_env=False) as client:
                client.get("/api/engines/").raise_for_status()
                yield client, process.pid
        finally:
            process.kill()


def fetch(client: httpx.Client, pid: int, path: str, pause: float = 0) -> str:
    start, began = usage(pid)[0], time.perf_counter()
    with client.stream("GET", path) as response:
        time.sleep(pause)  # a slow reader, so that the server's own buffer fills
        size = sum(map(len, response.raise_for_status().iter_raw()))
    seconds, peak = usage(pid)
    return f"{seconds - start:.2f} s ({time.perf_counter() - began:.2f} s elapsed), {peak:.0f} MB, {size:,} bytes sent"


def peer(suffix: str, study: int) -> str:
    command = [sys.executable, "-c", PEER.format(*PEERS[suffix]), str(study)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        assert process.stdin and process.stdout
        readings = []
        for _ in range(2):
            process.stdout.readline()
            readings.append(usage(process.pid))
            process.stdin.write(b"\n")
    return f"{PEERS[suffix][0]}: {readings[1][0] - readings[0][0]:.2f} s, {readings[1][1]:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    scratch_site.set_up(Path("none"))
    from benchmarks import scripted_rows
    from revision.accounts.models import ApiToken, User

    owner = User.objects.create_user("scripted", is_staff=True)
    token = ApiToken(owner=owner).issue()
    scripted_rows.projects(owner, 10, options.rows // 100)
    with server(token) as (client, pid):
        for by in ("project", "person"):
            print(
                f"Dashboard of {options.rows // 10:,} sentences by {by}:",
                fetch(client, pid, f"/api/dashboard/?by={by}"),
            )
        print("Its rows as csv:", fetch(client, pid, "/api/dashboard/automatic.csv"))
        for label, size in (("first ", (24, 40)), ("", (24, 40)), ("", (200, 200)), ("", (24, 1000))):
            path = f"/api/studies/{scripted_rows.study(owner, *size).pk}/results/"
            print(f"The {label}results of {size[0]} participants and {size[1]} sentences:", fetch(client, pid, path))
    for rows in (options.rows // 10, options.rows):
        study = scripted_rows.study(owner, rows // 1000 // scripted_rows.RATERS, 1000).pk
        for suffix in [*PEERS, "xlsx"]:
            with server(token) as (client, pid):
                ours = fetch(client, pid, f"/api/studies/{study}/results/observations.{suffix}", pause=rows / 2e5)
            is_compared = suffix in PEERS and rows < options.rows and not options.no_peers
            print(
                f"{rows:,} rows as {suffix}: {ours}", peer(suffix, study) if is_compared else "", sep="; ", flush=True
            )


if __name__ == "__main__":
    main()
